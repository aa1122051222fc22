#include "my_helpers.h" // error: There is no file
int main() { return helper(); } // error
