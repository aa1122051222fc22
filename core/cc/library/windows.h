// What programs written with Visual Studio pause and time themselves with.

typedef unsigned DWORD;
typedef long long LONGLONG;

union LARGE_INTEGER {
  LONGLONG QuadPart;
};

int QueryPerformanceFrequency(LARGE_INTEGER* p) {
  p->QuadPart = 1000000000;
  return 1;
}

int QueryPerformanceCounter(LARGE_INTEGER* p) {
  p->QuadPart = __now();
  return 1;
}

DWORD GetTickCount() { return __now() / 1000000; }

void Sleep(DWORD milliseconds) { __wait(milliseconds * 1000000L); }

int getch() { return '\r'; }

int _getch() { return '\r'; }
