// string and string_view, and the texts of the library's exceptions.
#include <algorithm>
#include <any>
#include <array>
#include <bitset>
#include <deque>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <unordered_map>
#include <variant>
#include <vector>
using namespace std;

#define SHOW(...) cout << #__VA_ARGS__ " = " << (__VA_ARGS__) << '\n'
#define FAILS(...)                   \
  try {                              \
    __VA_ARGS__;                     \
    cout << "nothing thrown\n";      \
  } catch (const exception& error) { \
    cout << error.what() << '\n';    \
  }

struct Name {
  operator string() const { return "name"; }
};

struct Custom : runtime_error {
  using runtime_error::runtime_error;
};

int main() {
  string s;
  for (int i = 0; i < 130; i++) {
    size_t room = s.capacity();
    s += 'a' + i % 26;
    if (s.capacity() != room) cout << s.capacity() << ' ';
  }
  SHOW(sizeof s);
  SHOW(string(20, 'x').capacity());
  SHOW(s = "hello world");
  SHOW(s.substr(3, 4) + '!' + s[0] + "?");
  SHOW('<' + s + string(">"));
  SHOW("a" + string("b") + s);
  SHOW(s.append(s));
  SHOW(s.append(s, 1, 3));
  SHOW(s.append("abc", 2));
  SHOW(s.append(2, '.'));
  SHOW(s.insert(0, s));
  SHOW(s.erase(5, 40));
  SHOW(s.replace(1, 2, s.c_str() + 4));
  SHOW(s.insert(0, 2, '-'));
  SHOW(*s.insert(s.begin() + 1, '+'));
  SHOW(*s.erase(s.begin()));
  SHOW(s.replace(s.begin(), s.begin() + 2, "zz"));
  SHOW(s.replace(0, 1, 3, 'y'));
  SHOW(s.assign(s.begin() + 1, s.end() - 1));
  SHOW(s += Name());
  SHOW(s.erase(0).size());
  SHOW(s = {'a', 'b'});
  SHOW(s = 'c');
  SHOW(s.assign("abcabcabc"));
  SHOW(string(s.rbegin(), s.rend()));
  SHOW(s.find("ca"));
  SHOW(s.find('c', 3));
  SHOW(s.rfind("ab"));
  SHOW(s.rfind('a', 5));
  SHOW(s.find(""));
  SHOW(s.rfind(""));
  SHOW(s.find("x") == string::npos);
  SHOW(s.find_first_of("cb"));
  SHOW(s.find_last_of("ab"));
  SHOW(s.find_first_not_of("ab"));
  SHOW(s.find_last_not_of('c'));
  SHOW(string().find_last_of("a"));
  SHOW(s.find("abx", 1, 2));
  SHOW(s.compare("abe") < 0);
  SHOW(s.compare("abc"));
  SHOW(s.compare(3, 3, "abc"));
  SHOW(s.compare(0, 2, s, 3, 2));
  SHOW(s < "b");
  SHOW("b" <= s);
  SHOW(s == s);
  SHOW(string("\xff") > "a");
  string moved = move(s), longer(40, 'L');
  SHOW(s.empty());
  swap(moved, longer);
  SHOW(moved + longer);
  moved.resize(3);
  moved.shrink_to_fit();
  SHOW(moved.capacity());
  moved.resize(5, '!');
  moved.pop_back();
  SHOW(moved);
  longer.erase(remove(longer.begin(), longer.end(), 'b'), longer.end());
  SHOW(longer);
  SHOW("a\0b"s.size());
  SHOW(to_string(-5) + to_string(2.5) + to_string(7ull) + to_string(1e70));
  size_t used;
  SHOW(stoi(" 42x", &used));
  SHOW(used);
  SHOW(stol("ff", nullptr, 16));
  SHOW(stod("1e-3"));
  SHOW(stoull("-1"));
  constexpr string_view view = "constant text";
  static_assert(view.size() == 13 && view.find("text") == 9 && view.substr(0, 3) == "con");
  string_view part = longer;
  part.remove_prefix(1);
  SHOW(part);
  SHOW(part == longer);
  SHOW(string(view.substr(9)) + "!");
  SHOW(moved += "view"sv);
  SHOW(moved = view);
  SHOW(hash<string>()(""));
  SHOW(hash<string>()("hello world"));
  SHOW(hash<string_view>()(view));
  SHOW(hash<double>()(1.5));
  SHOW(hash<float>()(1.5f));
  SHOW(hash<int>()(-1));

  s = "abc";
  vector<int> v(2);
  size_t huge = -1;
  FAILS(s.at(5))
  FAILS(s.substr(5))
  FAILS(s.erase(5)) FAILS(s.insert(5, "x")) FAILS(s.insert(5, 2, 'c')) FAILS(s.replace(5, 1, "x"))
      FAILS(s.compare(5, 1, "x")) FAILS(s.append(s, 5, 1)) FAILS(string(s, 5))
          FAILS(string(huge, 'c')) FAILS(s.resize(huge)) FAILS(view.at(40)) FAILS(view.substr(40))
              FAILS(stoi("x")) FAILS(stoi("99999999999")) FAILS(stod("1e999")) FAILS(v.at(3))
                  FAILS(vector<int> big(huge)) FAILS(v.reserve(huge)) FAILS(v.resize(huge)) FAILS(
                      vector<bool>(2).at(3)) FAILS(array<int, 2>{}.at(3)) FAILS(deque<int>(2).at(3))
                      FAILS(map<int, int>().at(1)) FAILS(unordered_map<int, int>().at(1))
                          FAILS(bitset<4>().test(5)) FAILS(bitset<4>("12"))
                              FAILS(bitset<80>().set().to_ulong()) FAILS(optional<int>().value())
                                  FAILS(get<1>(variant<int, char>())) FAILS(function<void()>()())
                                      FAILS(shared_ptr<int>(weak_ptr<int>())) FAILS(
                                          any_cast<int>(any())) FAILS(throw Custom("mine " + s))
                                          FAILS(throw system_error(
                                              make_error_code(errc::invalid_argument), "call"))
}
