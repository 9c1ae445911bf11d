#include "server/accounts.h"

#include "base/random.h"
#include "worker/refusal.h"

struct search {
    const char *name, *value;
};

/* A proxy adds its own entry after any that the client sent, perhaps on a line of its own. */
static enum MHD_Result keep_last(void *shared, enum MHD_ValueKind kind, const char *name,
                                 const char *value)
{
    (void)kind;
    struct search *search = shared;
    if (value && !strcasecmp(name, search->name)) {
        const char *comma = strrchr(value, ',');
        search->value = comma ? comma + 1 + strspn(comma + 1, " \t") : value;
    }
    return MHD_YES;
}

static struct span network_of(const union address *address)
{
    if (address->any.sa_family == AF_INET)
        return (struct span){(const char *)&address->v4.sin_addr, 4};
    const struct span whole = {(const char *)&address->v6.sin6_addr, 16};
    return IN6_IS_ADDR_V4MAPPED(&address->v6.sin6_addr) ? span_after(whole, 12)
                                                        : span_first(whole, 8);
}

unsigned account_of(const struct client *client)
{
    struct search header = {client->server->config->client_header};
    if (header.name)
        MHD_get_connection_values(client->connection, MHD_HEADER_KIND, keep_last, &header);
    union address named;
    const struct span key = !header.value                            ? network_of(client->peer)
                            : address_parse(header.value, 0, &named) ? network_of(&named)
                                                                     : span_of(header.value);
    uint64_t hash = client->server->account_seed;
    for (size_t i = 0; i < key.size; i++)
        hash = random_next(&(uint64_t){hash ^ (uint8_t)key.at[i]});
    return hash % ACCOUNTS;
}

static size_t held_by(const struct client *client, enum refusal shortage)
{
    const struct job *job = &client->request.job;
    if (shortage == REFUSE_BUFFERS_FULL)
        return job->body.capacity + job->answer.capacity;
    return client_wants_solve(client) && !client->surplus && client->phase != CLIENT_WAITING;
}

static bool may_be_refused(const struct client *client)
{
    return client_wants_solve(client) && !client->request.job.worker &&
           (client->phase == CLIENT_UPLOADING || client->phase == CLIENT_SOLVING);
}

static struct client *find_greediest(const struct client *asker, enum refusal shortage,
                                     size_t wanted)
{
    size_t held[ACCOUNTS] = {0};
    struct client *const first = LIST_FIRST(&asker->server->clients), *found = NULL;
    for (const struct client *client = first; client; client = LIST_NEXT(client, link))
        held[client->request.job.account] += held_by(client, shortage);
    size_t most = held[asker->request.job.account] + wanted;
    for (struct client *client = first; client; client = LIST_NEXT(client, link)) {
        const size_t its = held[client->request.job.account];
        if (may_be_refused(client) && held_by(client, shortage) &&
            (its > most || (found && its == most && client->request.began > found->request.began)))
            found = client, most = its;
    }
    return found;
}

/* One that is still uploading hears of it at the end of its body, which is now discarded. */
static bool displace(const struct client *asker, enum refusal shortage, size_t wanted)
{
    struct client *client = find_greediest(asker, shortage, wanted);
    if (!client)
        return false;
    struct job *job = &client->request.job;
    job_refuse(job, shortage);
    quota_release(&client->server->quota, &job->body);
    client->surplus |= shortage == REFUSE_CONNECTIONS;
    if (client->phase == CLIENT_SOLVING)
        pool_cancel(client->server->pool, job);
    client_resume(client, client->phase == CLIENT_SOLVING ? CLIENT_REPLYING : CLIENT_UPLOADING);
    return true;
}

bool accounts_free_a_connection(const struct client *client)
{
    return displace(client, REFUSE_CONNECTIONS, 1);
}

bool accounts_free_a_body(const struct client *client, size_t wanted_bytes)
{
    return displace(client, REFUSE_BUFFERS_FULL, wanted_bytes);
}
