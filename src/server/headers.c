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
bool headers_check_size(struct client *client)
{
    enum { POOL_BYTES = 32 * 1024, ENTRY_BYTES = 64, REPLY_BYTES = 768 + NOTE_BYTES };
    const char *cookies = client_header(client, MHD_HTTP_HEADER_COOKIE);
    const int values = MHD_get_connection_values(
        client->connection, MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND, NULL, NULL);
    const size_t used =
        MHD_get_connection_info(client->connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
            ->header_size +
        (cookies ? strlen(cookies) : 0) + (size_t)values * ENTRY_BYTES;
    return used + REPLY_BYTES <= POOL_BYTES ||
           problem_set(
               &client->request.job.problem, PROBLEM_HEADERS_TOO_LARGE,
               "The headers are above about 30 KB, with cookies counting twice. Send fewer.");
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
