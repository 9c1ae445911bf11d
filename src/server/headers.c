/* What a request's headers say of it, before its body is read. */
#include "base/random.h"
#include "server/steps.h"

void headers_choose_id(struct client *client)
{
    static const char allowed[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.:=+/";
    char *id = client->request.id;
    const char *given = client_header(client, "X-Request-Id");
    size_t length = given ? strspn(given, allowed) : 0;
    if (length && length <= REQUEST_ID_LIMIT && !given[length]) {
        memcpy(id, given, length + 1);
        return;
    }
    const uint64_t bits = random_next(&client->server->id_seed);
    for (unsigned shift = 0; shift < 64; shift += 4)
        *id++ = "0123456789abcdef"[bits >> shift & 15];
    *id = '\0';
}

/* libmicrohttpd keeps the headers, a copy of the cookies, an entry for each value and the reply's
 * headers in one pool. If those last do not fit, it closes the connection without a word. */
static bool fits_the_pool(size_t bytes, size_t values)
{
    enum { POOL_BYTES = 32 * 1024, ENTRY_BYTES = 64, REPLY_BYTES = 768 + NOTE_BYTES };
    return bytes + values * ENTRY_BYTES + REPLY_BYTES <= POOL_BYTES;
}

bool headers_check_target(const char *target, struct problem *problem)
{
    size_t parameters = 1;
    for (const char *at = target; (at = strchr(at, '&')); at++)
        parameters++;
    return fits_the_pool(strlen(target), parameters) ||
           problem_set(
               problem, PROBLEM_HEADERS_TOO_LARGE,
               "The URL is too long, or has too many parameters. Put the fields in a JSON body.");
}

bool headers_check_size(struct client *client)
{
    const char *cookies = client_header(client, MHD_HTTP_HEADER_COOKIE);
    const int values = MHD_get_connection_values(
        client->connection, MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND, NULL, NULL);
    const size_t bytes =
        MHD_get_connection_info(client->connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
            ->header_size;
    return fits_the_pool(bytes + (cookies ? strlen(cookies) : 0), (size_t)values) ||
           problem_set(&client->request.job.problem, PROBLEM_HEADERS_TOO_LARGE,
                       "The URL and headers are above about 30 KB, with cookies counting twice. "
                       "Send fewer.");
}

/* RFC 9112, 3.2. */
bool headers_check_host(struct client *client, const char *version)
{
    return client_header(client, MHD_HTTP_HEADER_HOST) || !strcmp(version, MHD_HTTP_VERSION_1_0) ||
           problem_set(&client->request.job.problem, PROBLEM_INVALID_REQUEST,
                       "An HTTP/1.1 request must have a Host header. Add one.");
}

bool headers_check_encoding(struct client *client)
{
    const char *encoding = client_header(client, "Content-Encoding");
    /* Some clients put a character set there, so only what compresses is refused. */
    static const char *const compressions[] = {"gzip", "x-gzip", "deflate",
                                               "br",   "zstd",   "compress"};
    struct span rest = span_of(encoding ? encoding : "");
    for (struct span word; (word = span_word(&rest, ", \t")).size;)
        for (size_t i = 0; i < COUNT_OF(compressions); i++)
            if (span_is(word, compressions[i]))
                return problem_set(
                    &client->request.job.problem, PROBLEM_UNSUPPORTED_ENCODING,
                    "The body is compressed (Content-Encoding: %s). Send it as it is.",
                    compressions[i]);
    return true;
}
