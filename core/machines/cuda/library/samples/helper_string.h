// The samples' reading of arguments such as -size=48. The case of a name does not matter.

int stringRemoveDelimiter(char delimiter, const char* text) {
  int start = 0;
  while (text[start] == delimiter)
    start++;
  return start >= (int)strlen(text) - 1 ? 0 : start;
}

// Returns what follows the name in an argument, or null if it does not start with the name.
const char* __after_option(const char* argument, const char* name) {
  argument += stringRemoveDelimiter('-', argument);
  for (; *name; name++, argument++)
    if (tolower(*name) != tolower(*argument)) return nullptr;
  return argument;
}

bool checkCmdLineFlag(int argc, const char** argv, const char* name) {
  for (int i = 1; i < argc; i++) {
    const char* rest = __after_option(argv[i], name);
    if (rest && (!*rest || *rest == '=')) return true;
  }
  return false;
}

// The last argument that starts with the name counts.
const char* __option_value(int argc, const char** argv, const char* name) {
  for (int i = argc - 1; i > 0; i--)
    if (const char* rest = __after_option(argv[i], name)) return rest + (*rest == '=');
  return nullptr;
}

int getCmdLineArgumentInt(int argc, const char** argv, const char* name) {
  const char* value = __option_value(argc, argv, name);
  return value ? atoi(value) : 0;
}

float getCmdLineArgumentFloat(int argc, const char** argv, const char* name) {
  const char* value = __option_value(argc, argv, name);
  return value ? atof(value) : 0;
}

bool getCmdLineArgumentString(int argc, const char** argv, const char* name, char** value) {
  *value = (char*)__option_value(argc, argv, name);
  return *value;
}

char* sdkFindFilePath(const char* name, const char*) {
  const char* folders[] = {"./", "./data/"};
  for (const char* folder : folders) {
    char* path = (char*)malloc(strlen(folder) + strlen(name) + 1);
    sprintf(path, "%s%s", folder, name);
    if (FILE* file = fopen(path, "rb")) {
      fclose(file);
      return path;
    }
    free(path);
  }
  return nullptr;
}
