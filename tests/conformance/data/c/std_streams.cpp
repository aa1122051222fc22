// The states and formats of streams.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <memory>
#include <sstream>
#include <vector>
using namespace std;

struct Point {
  int x, y;
};

ostream& operator<<(ostream& out, const Point& p) {
  return out << '(' << p.x << ", " << p.y << ')';
}

istream& operator>>(istream& in, Point& p) { return in >> p.x >> p.y; }

ostream& tab(ostream& out) { return out << '\t'; }

void state(const ios& stream) {
  cout << '[' << stream.eof() << stream.fail() << stream.bad() << "] ";
}

struct Shouting : streambuf {
  int overflow(int c) override { return putchar(toupper(c)); }
};

enum Colour { red, green };

template <class T>
void read_each(initializer_list<const char*> texts, ios::fmtflags base = ios::dec) {
  for (const char* text : texts) {
    istringstream in(text);
    in.setf(base, ios::basefield);
    T value = 1;
    in >> value;
    cout << value;
    state(in);
    in.clear();
    cout << in.tellg() << "; ";
  }
  cout << endl;
}

int main() {
  cout << 1 << ' ' << -2L << ' ' << 3u << ' ' << 1.5f << ' ' << 1e20 << ' ' << 100000.0 << ' '
       << 1234567.0 << ' ' << true << 'c' << (unsigned char)65 << green << nullptr << (void*)0
       << 2.5L << tab << Point{1, 2} << endl;
  printf("printf in order\n");
  for (auto side : {ios::left, ios::right, ios::internal}) {
    ostringstream out;
    out.setf(side, ios::adjustfield);
    out << setfill('*') << setw(6) << -12 << setw(6) << "ab" << setw(3) << 'c' << setw(7) << -1.5
        << showbase << hex << setw(8) << 255 << oct << setw(6) << 8 << setw(5) << string("s")
        << boolalpha << setw(7) << false << 1;
    cout << out.str() << '\n';
  }
  ios saved(nullptr);
  saved.copyfmt(cout);
  cout << hex << -1 << ' ' << (short)-1 << ' ' << uppercase << showbase << 255 << ' ' << 0 << dec
       << showpos << ' ' << 5 << ' ' << 5u << ' ' << 1e-7 << noshowpos << nouppercase << '\n';
  cout << fixed << 3.14159 << ' ' << setprecision(0) << 2.5 << ' ' << showpoint << 2.0 << ' '
       << setprecision(2) << 1e70 << scientific << ' ' << 1234.5 << hexfloat << ' ' << 1.5
       << defaultfloat << ' ' << 1.0 << '\n';
  cout.copyfmt(saved);
  cout << setbase(16) << 17 << resetiosflags(ios::basefield) << setiosflags(ios::showpos) << 17
       << noshowpos << dec << quoted("a\"b") << numeric_limits<double>::infinity() << '\n';

  read_each<int>({"12", " -7 ", "+3x", "x", "", "-", "99999999999", "-99999999999", "007", "0x1f",
                  "1.5", "2147483647", "-2147483648"});
  read_each<unsigned>({"-1", "4294967296"});
  read_each<short>({"40000", "-40000"});
  read_each<long>({"9223372036854775808", "-9223372036854775808"});
  read_each<int>({"ff", "0XfF", "0x", "g"}, ios::hex);
  read_each<int>({"017", "0x10", "19", "08", "0"}, ios::fmtflags(0));
  read_each<double>({"1.5", "-.5e2x", "1e", "e5", ".", "1.2.3", "1e999", "+1E+2 ", "nan", "1-2"});
  read_each<float>({"1e50", "0.1"});
  read_each<bool>({"0", "2", "true"});
  read_each<char>({"  z", " "});

  ostringstream seeded("hello"), appended("hello", ios::ate);
  seeded << "J";
  appended << "!";
  seeded.seekp(0, ios::end);
  seeded << seeded.tellp();
  cout << seeded.str() << appended.str() << (ostringstream() << 4 << "x").str() << '\n';
  stringstream both;
  both << Point{3, 4}.x << " 4 word";
  Point p;
  string word;
  bool flag;
  both >> p >> word;
  cout << p << word;
  state(both);
  both << "lost";
  state(both);
  both.clear();
  both << " true rest";
  both >> boolalpha >> flag >> setw(3) >> word;
  cout << flag << word << both.str() << '\n';
  both.str("a,b,,c");
  while (getline(both, word, ','))
    cout << '<' << word << '>';
  state(both);
  istringstream in("line one\nlong second line\n  \"q r\" xyz");
  char buffer[10];
  in.getline(buffer, 10);
  cout << buffer << in.gcount();
  in.getline(buffer, 10);
  cout << buffer;
  state(in);
  in.clear();
  in.ignore(numeric_limits<streamsize>::max(), '\n');
  cout << in.gcount();
  in >> ws;
  cout << char(in.peek());
  in >> quoted(word);
  cout << word << in.get();
  in.unget();
  in.get(buffer, 3);
  cout << buffer;
  in.read(buffer, 9);
  cout << in.gcount();
  state(in);
  cout << '\n';
  istringstream numbers("5 3 8");
  vector<int> all{istream_iterator<int>(numbers), istream_iterator<int>()};
  copy(all.begin(), all.end(), ostream_iterator<int>(cout, ", "));
  istringstream("77") >> all[0];
  cout << all[0] << '\n';

  {
    ofstream out("std_streams.txt");
    out << "first " << 1.5 << endl << setw(4) << 2 << '\n';
    out.write((const char*)all.data(), 4);
  }
  {
    ofstream out(string("std_streams.txt"), ios::app);
    out << "tail";
    out.close();
    state(out);
    out << 1;
    state(out);
  }
  ifstream file("std_streams.txt", ios::binary | ios::ate);
  cout << file.tellg();
  file.seekg(0);
  double real;
  int whole;
  file >> word >> real >> whole;
  file.ignore();
  cout << word << real << whole;
  file.read((char*)&whole, 4);
  cout << whole;
  cout << string(istreambuf_iterator<char>(file), {}) << '\n';
  vector<unique_ptr<ostream>> sinks;
  sinks.push_back(make_unique<fstream>("std_streams.txt", ios::in | ios::out | ios::trunc));
  *sinks[0] << "again\n";
  sinks.clear();
  ifstream again = ifstream("std_streams.txt"), other = move(again);
  cout << other.rdbuf() << again.is_open();
  ifstream missing("std_streams.txt", ios::trunc);
  state(missing);
  cout << !missing << missing.is_open();
  try {
    missing.exceptions(ios::failbit);
  } catch (const ios::failure& error) {
    cout << error.what() << '\n';
  }
  remove("std_streams.txt");

  Shouting shouting;
  streambuf* old = cout.rdbuf(&shouting);
  cout << "loud " << 1e30 << endl;
  cout.rdbuf(old);
  cin >> whole;
  cout << whole;
  state(cin);
  cin.clear();
  getline(cin >> ws, word);
  cout << word;
  while (cin >> real)
    cout << ' ' << real;
  state(cin);
  cout << endl;
}
