// Calls a method of `class Solution` as LeetCode does: a JSON argument on each line, and the result as JSON.
// The macro GRIDWAY_CALL is the call.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif

// unistd.h would also take names that solutions use, such as `link` and `pipe`.
extern "C" int dup(int), dup2(int, int);

namespace gridway {

template <class Number> void parse(std::istream& text, Number& number) { text >> number; }

inline void parse(std::istream& text, std::string& row) { text >> std::quoted(row); }

inline void parse(std::istream& text, char& symbol) {
    std::string word;
    parse(text, word);
    symbol = word[0];
}

template <class Item> void parse(std::istream& text, std::vector<Item>& items) {
    // Each item follows the bracket or a comma.
    while (text.get() != ']' && text.peek() != ']' && text) {
        parse(text, items.emplace_back());
    }
    if (items.empty()) text.ignore();
}

// Becomes whatever type the method takes.
struct Argument {
    std::string line;

    template <class Type> operator Type&() const {
        std::istringstream text(line);
        auto* value = new std::remove_const_t<Type>();
        parse(text, *value);
        return *value;
    }
};

// The names that are used after the solution are long, so that none is among its macros.
std::vector<Argument> given_arguments;
std::FILE* results;

// This runs before the solution's own initializers.
const bool is_ready = [] {
    for (std::string line; std::getline(std::cin, line);) given_arguments.push_back({line});
    // What the solution prints is not its answer.
    results = fdopen(dup(1), "w");
    return dup2(2, 1) >= 0;
}();

template <class Number> void write(std::ostream& text, const Number& number) { text << number; }

inline void write(std::ostream& text, const std::string& word) { text << std::quoted(word); }

inline void write(std::ostream& text, char symbol) { write(text, std::string(1, symbol)); }

template <class Item> void write(std::ostream& text, const std::vector<Item>& items) {
    text << '[';
    for (std::size_t index = 0; index < items.size(); index++) {
        write(text << (index > 0 ? "," : ""), static_cast<const Item&>(items[index]));
    }
    text << ']';
}

template <class Result> void give_result(const Result& result) {
    std::ostringstream text;
    text.precision(15);
    write(text << std::boolalpha, result);
    std::fprintf(results, "%s\n", text.str().c_str());
    std::fflush(results);
}

}  // namespace gridway

using namespace std;

#define main main_of_solution
#include "solution.cpp"
#undef main

signed main() { gridway::give_result((new Solution())->GRIDWAY_CALL); }
