// For the Duktape engine: strings, objects, regular expressions and JSON.
var people = [], towns = {};
for (var i = 0; i < 2500; i++) {
  var name = "person " + (i * 7919 % 10007).toString(36);
  people.push({name: name, town: "t" + i % 61, tags: name.split(" ")});
}
JSON.parse(JSON.stringify(people)).forEach(function (person) {
  var short = person.name.replace(/[aeiou]+/g, "").toUpperCase();
  (towns[person.town] = towns[person.town] || []).push(short);
});
Object.keys(towns).map(function (town) { return towns[town].sort().join(); });
