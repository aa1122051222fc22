// What map, combine and reduce may call, and what the main that calls them needs.

void __runtime_whole(const char* key, long value);
void __runtime_real(const char* key, double value);
void __runtime_text(const char* key, const char* value);
char** __runtime_words(const char* text);
int __runtime_next();
void* __runtime_pointer(int which);
int __runtime_number();
void __runtime_place(long reducer);

void emit(const char* key, int value) { __runtime_whole(key, value); }

void emit(const char* key, unsigned value) { __runtime_whole(key, value); }

void emit(const char* key, long value) { __runtime_whole(key, value); }

void emit(const char* key, unsigned long value) { __runtime_whole(key, value); }

void emit(const char* key, long long value) { __runtime_whole(key, value); }

void emit(const char* key, unsigned long long value) { __runtime_whole(key, value); }

void emit(const char* key, double value) { __runtime_real(key, value); }

void emit(const char* key, const char* value) { __runtime_text(key, value); }

char** split_words(const char* text) { return __runtime_words(text); }
