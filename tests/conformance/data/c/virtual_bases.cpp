// Virtual bases: one shared part, who constructs it, and what the object is meanwhile.
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <vector>

struct Person {
    std::string name;
    Person(std::string name = "nobody") : name(name) { printf("Person %s\n", name.c_str()); }
    Person(const Person& other) : name(other.name + "'") {}
    Person& operator=(const Person& other) { return name += "=" + other.name, *this; }
    virtual ~Person() { printf("~Person as %s\n", role()); }
    virtual const char* role() const { return "person"; }
    virtual int pay() const { return 0; }
    int rank() const { return 1; }
};

void greet(const Person& who) { printf("  %s, %s, %s\n", who.name.c_str(), who.role(), typeid(who).name()); }

struct Student : virtual Person {
    int year;
    Student(int year = 1) : Person("student"), year(year) { greet(*this); }
    ~Student() { greet(*this); }
    const char* role() const override { return year > 3 ? "senior" : "junior"; }
    int rank() const { return 2; }
};

class Teacher : public virtual Person {
    int salary = 90;

public:
    Teacher(bool fails = false) : Person("teacher") {
        greet(*this);
        if (fails) throw std::runtime_error("no teacher");
    }
    ~Teacher() { greet(*this); }
    int pay() const override { return salary + name.size(); }
};

struct Assistant : Student, Teacher {
    Assistant(const char* name, bool fails) : Person(name), Student(4), Teacher(fails) {}
    Assistant() : Assistant("delegated", false) { greet(*this); }
};

Student enrol() { return Student(5); }

struct Visitor : Student {
    using Student::Student;
    Visitor(char) : Student(enrol()) {}
};

struct Named { virtual int id() const = 0; };
struct Left : virtual Named { virtual int left() const { return id() + 1; } };
struct Right : virtual Named { int value = 7; int id() const override { return value; } };
struct Both : Left, Right {};

struct Count { int count; };
struct Up : virtual Count { void up() { count += 2; } };
struct Down : virtual Count { char unused; void down() { count--; } };
struct Counter : Up, virtual Down {};
static_assert(std::is_trivially_destructible_v<Counter> && !std::is_polymorphic_v<Counter>);

struct Failure : virtual std::exception { const char* what() const noexcept { return "failure"; } };
struct Timeout : virtual std::exception {};
struct Lost : Timeout, Failure {};

int main() {
    std::unique_ptr<Person> person = std::make_unique<Assistant>();
    Teacher* teacher = dynamic_cast<Teacher*>(person.get());
    Assistant& assistant = dynamic_cast<Assistant&>(*teacher);
    printf("%s %d %d %d\n", teacher->role(), person->pay(), assistant.rank(), assistant.pay());
    Person* none = (Teacher*)nullptr;
    printf("%d %d\n", !none, teacher == person.get());
    Teacher sliced = *teacher;
    sliced = assistant;
    Assistant copy = assistant;
    copy = assistant;
    person.reset();
    try {
        Assistant failed("failed", true);
    } catch (const std::exception& error) {
        puts(error.what());
    }
    Visitor inherited(2), moved('m');

    std::vector<Both> all(2);
    Left& left = all[1];
    printf("%d %d %td\n", left.left(), static_cast<Named&>(left).id(), (char*)(Right*)&all[0] - (char*)&all[0]);
    Counter counter = Counter();
    Down* down = &counter;
    counter.up(), down->down();
    printf("%d\n", down->count);
    printf("%zu %zu %zu %zu %zu\n", sizeof(Assistant), sizeof(Both), sizeof(Right), sizeof(Counter), sizeof(Lost));
    try {
        throw Lost();
    } catch (std::exception& error) {
        puts(error.what());
    }
    try {
        throw down;
    } catch (Count* count) {
        printf("%d\n", count->count);
    }
}
