// Lists of arguments, as <stdarg.h> and <stdio.h> have them. The macros are in stdarg.h.
//
// A variadic function gets its extra arguments as cells, and a va_list points to the next one.

// The kind is the machine's number for a scalar type, or -1 if the bits are the value's address.
struct __va_cell {
  long bits, kind;
};

struct __va_list_tag {
  __va_cell* __next;
};

typedef __va_list_tag va_list[1];

void __va_begin(__va_list_tag* list, void* cells) { list->__next = (__va_cell*)cells; }

// Returns the address of the next argument.
void* __va_take(__va_list_tag* list) {
  __va_cell* cell = list->__next++;
  return cell->kind < 0 ? (void*)cell->bits : (void*)&cell->bits;
}

int vfprintf(FILE* stream, const char* format, va_list list);
int vsnprintf(char* buffer, size_t size, const char* format, va_list list);
int vfscanf(FILE* stream, const char* format, va_list list);
int vsscanf(const char* text, const char* format, va_list list);

int vprintf(const char* format, va_list list) { return vfprintf(stdout, format, list); }

int vsprintf(char* buffer, const char* format, va_list list) {
  return vsnprintf(buffer, SIZE_MAX, format, list);
}

int vscanf(const char* format, va_list list) { return vfscanf(stdin, format, list); }

// The machine's functions leave a list where it is, so this one can be read twice.
int vasprintf(char** text, const char* format, va_list list) {
  *text = (char*)malloc(vsnprintf(NULL, 0, format, list) + 1);
  return vsprintf(*text, format, list);
}

int asprintf(char** text, const char* format, ...) {
  va_list list;
  __va_begin(list, __builtin_variadic_arguments());
  return vasprintf(text, format, list);
}
