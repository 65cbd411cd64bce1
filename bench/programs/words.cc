// words COUNT: the program around libwords.so.
#include <iostream>
#include <string>

std::size_t distinct_words(int count);

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    std::cout << distinct_words(std::stoi(argv[1])) << '\n';
}
