struct Base { virtual void run() {} };
struct Left : virtual Base { void run() override {} };
struct Right : virtual Base { void run() override {} };
Left* down(Base* base) { return static_cast<Left*>(base); } // error: virtual base
struct Both : Left, Right {} both; // error: must override
int main() { return 0; }
