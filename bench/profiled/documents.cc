// nlohmann/json builds, prints, checks, converts and compares a document, and std::regex searches it.
#include <nlohmann/json.hpp>
#include <regex>

int main()
{
    using nlohmann::json;
    json people;
    for (int i = 0; i < 1000; i++)
        people["person " + std::to_string(i * 7919 % 10007)] = {
            {"age", i % 90}, {"height", 1.5 + i / 7919.0}, {"tags", {"a", "bc", i}}, {"home", {{"town", i % 61}}}};
    std::string text;
    bool ok = true;
    for (int i = 0; i < 6; i++) {
        text = people.dump(i);
        ok &= json::accept(text) && json::to_cbor(people).size() < text.size() && std::hash<json>()(people);
    }
    ok &= json::from_msgpack(json::to_msgpack(json::parse(text))) == people;
    std::regex town("\"town\": (1[0-9])");
    return !ok || !std::distance(std::sregex_iterator(text.begin(), text.end(), town), std::sregex_iterator());
}
