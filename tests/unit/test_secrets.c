#include "unit.h"

#include "base/secrets.h"

static void assert_masks(const char *text, const char *expected)
{
    char *once = masked(text), *twice = masked(once);
    assert_string_equal(once, expected);
    assert_string_equal(twice, expected);
    free(once);
    free(twice);
}

TEST(secrets_are_masked_by_their_shape)
{
    const char *const cases[][2] = {
        {"API_TOKEN=abc ./bench -n 5", "API_TOKEN=*** ./bench -n 5"},
        {"PGPASSWORD='a b'\\''c' psql", "PGPASSWORD=*** psql"},
        {"MYSQL_PWD=x DB_PASS=y b", "MYSQL_PWD=*** DB_PASS=*** b"},
        {"b --password=x --api-key y -n 1", "b --password=*** --api-key *** -n 1"},
        {"b '--password=a b' --token 'c d' e", "b '--password=***' --token *** e"},
        {"java -Ddb.password=x -DclientSecret=y", "java -Ddb.password=*** -DclientSecret=***"},
        {"sh -c 'TOKEN=x ./b --password=y'", "sh -c 'TOKEN=*** ./b --password=***'"},
        {"sh -c 'b --password='\\''x y'\\'' z'", "sh -c 'b --password=*** z'"},
        {"b postgres://u:p/s@host/db", "b postgres://u:***@host/db"},
        {"b redis://:p@ss@host a/b@c", "b redis://:***@host a/b@c"},
        {"b https://0123456789abcdef01@host", "b https://***@host"},
        {"b 'http://h/?n=1&access_token=x&m=2'", "b 'http://h/?n=1&access_token=***&m=2'"},
        {"curl -H 'Authorization: Basic dTpw' -u me:pw h", "curl -H 'Authorization: Basic ***' -u me:*** h"},
        {"curl -H \"X-Api-Key: abc\" h", "curl -H \"X-Api-Key: ***\" h"},
        {"sent Bearer abc.def.ghi twice", "sent Bearer *** twice"},
        {"{\"password\": \"a b\", \"n\": 1}", "{\"password\": ***, \"n\": 1}"},
        {"b ghp_"
         "0123456789abcdefghij x",
         "b *** x"},
        {"STRIPE_KEY=0123456789abcdef b", "STRIPE_KEY=*** b"},
        {"b/token=x/size=16", "b/token=***/size=16"},
        {"a\n-----BEGIN PRIVATE KEY-----\nx\n-----END PRIVATE KEY-----\nb", "a\n***\nb"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_masks(cases[i][0], cases[i][1]);
}

TEST(ordinary_words_stay)
{
    const char *const cases[] = {
        "b --key-size=16 --tokens=1000 --max-tokens 5 --sort-key=name --key=2 --max-token 4096",
        "PWD=/x OLDPWD=/y TOKENIZERS_PARALLELISM=false SSH_AUTH_SOCK=/tmp/a1b2c3d4e5f6g7h8 b",
        "b --password-file=pw.txt --no-password file --token --verbose --pass 2 --bypass=cache --auth=basic",
        "TOKEN=$TOKEN b --password=\"${PW}\" --secret={s}",
        "b http://host:8080/a@b ssh://git@host/x http://[::1]:80/@ docker -u 1000:1000 sort -u a",
        "lexer::token::next BM_Lex/token:16 unexpected token: x hf_tokenizer_benchmark_large",
        "cpu/event=0x3c,umask=1/u b --password=***/phase",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_masks(cases[i], cases[i]);
}

TEST(words_are_masked_whole_and_can_be_learned)
{
    struct strings words = {0}, safe = {0};
    strings_split(&words, "A_TOKEN=one 2;x|b|--password|postgres|-u|me:pw|--key-size|16|-c|TOKEN=x b", '|');
    mask_words(&words, &safe);
    const char *const expected[] = {"A_TOKEN=***", "b",          "--password", "***", "-u",
                                    "me:***",      "--key-size", "16",         "-c",  "TOKEN=*** b"};
    assert_int_equal(safe.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(safe.items[i], expected[i]);
    learn_secrets(&words);
    assert_masks("postgres refused one 2;x", "postgres refused ***");
    char *printed = masked_output("postgres refused one 2;x", false);
    assert_string_equal(printed, "*** refused ***");
    free(printed);
    strings_free(&words);
    strings_free(&safe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(secrets_are_masked_by_their_shape),
        cmocka_unit_test(ordinary_words_stay),
        cmocka_unit_test(words_are_masked_whole_and_can_be_learned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
