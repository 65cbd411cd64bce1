/* The Duktape JavaScript engine at work on strings, objects, regular expressions and JSON. */
#include "duktape.c" // NOLINT(bugprone-suspicious-include)

int main(void)
{
    duk_context *context = duk_create_heap_default();
    return duk_peval_string(context, "var people = [], towns = {};"
                                     "for (var i = 0; i < 2500; i++) {"
                                     "  var name = 'person ' + (i * 7919 % 10007).toString(36);"
                                     "  people.push({name: name, town: 't' + i % 61, tags: name.split(' ')});"
                                     "}"
                                     "JSON.parse(JSON.stringify(people)).forEach(function (person) {"
                                     "  var short = person.name.replace(/[aeiou]+/g, '').toUpperCase();"
                                     "  (towns[person.town] = towns[person.town] || []).push(short);"
                                     "});"
                                     "Object.keys(towns).map(function (town) { return towns[town].sort().join(); });");
}
