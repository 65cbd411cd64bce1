// A shared library that picks words out of made-up lines with std::regex, and counts them in a std::map.
#include <map>
#include <regex>
#include <string>

std::size_t distinct_words(int count)
{
    const std::regex word("[a-z]+[0-9]*");
    std::map<std::string, int> seen;
    for (int i = 0; i < count; i++) {
        const std::string line = "key" + std::to_string(i % 997) + " = value" + std::to_string(i % 89);
        for (std::sregex_iterator match(line.begin(), line.end(), word), end; match != end; ++match)
            seen[match->str()]++;
    }
    return seen.size();
}
