// getopt and getopt_long, with GNU's rules: options may follow operands, which are moved to the
// end.

// Declarations.

struct option {
  const char* name;
  int has_arg;
  int* flag;
  int val;
};

char* optarg;
int optind = 1, opterr = 1, optopt = '?';

// What is left of a word such as "-abc".
char* __option_letters;
// The operands that have been passed over are the words from the first of these up to the second.
int __operands_start = 1, __operands_end = 1;

// Moves the options that have been read since the operands to in front of them.
void __gather_operands(char** words) {
  if (__operands_start > optind) __operands_start = optind;
  if (__operands_end > optind) __operands_end = optind;
  for (; __operands_end < optind; __operands_start++, __operands_end++) {
    int count = __operands_end - __operands_start;
    if (!count) continue;
    char* word = words[__operands_end];
    memmove(words + __operands_start + 1, words + __operands_start, count * sizeof(char*));
    words[__operands_start] = word;
  }
}

bool __is_operand(const char* word) { return word[0] != '-' || !word[1]; }

// One call, with the marks at the start of its letters already read.
struct __option_reader {
  int count;
  char** words;
  const char* letters;
  const option* names;
  int* index;
  bool is_quiet;

  int refuse(const char* complaint, const char* dashes, const char* name, bool lacks_argument) {
    if (opterr && !is_quiet) fprintf(stderr, complaint, words[0], dashes, name);
    return lacks_argument && is_quiet ? ':' : '?';
  }

  int read_letter() {
    char letter[2] = {*__option_letters++, 0};
    char* rest = __option_letters;
    const char* known = strchr(letters, letter[0]);
    if (!*rest) optind++;
    if (!known || letter[0] == ':' || letter[0] == ';') {
      optopt = letter[0];
      return refuse("%s: invalid option -- '%s%s'\n", "", letter, false);
    }
    if (known[1] != ':') return letter[0];
    __option_letters = NULL;
    if (*rest) {
      optarg = rest;
      optind++;
    } else if (known[2] != ':') {
      if (optind == count) {
        optopt = letter[0];
        return refuse("%s: option requires an argument -- '%s%s'\n", "", letter, true);
      }
      optarg = words[optind++];
    }
    return letter[0];
  }

  // Finds the option of that name, or else the first that starts with it.
  const option* find(const char* name, bool is_strict, bool* is_ambiguous) {
    size_t length = strcspn(name, "=");
    const option* found = NULL;
    for (const option* known = names; known->name; known++) {
      if (strncmp(known->name, name, length)) continue;
      if (!known->name[length]) {
        *is_ambiguous = false;
        return known;
      }
      if (!found)
        found = known;
      else if (is_strict || found->has_arg != known->has_arg || found->flag != known->flag ||
               found->val != known->val)
        *is_ambiguous = true;
    }
    return found;
  }

  int refuse_ambiguous(const char* dashes, const char* name) {
    refuse("%s: option '%s%s' is ambiguous; possibilities:", dashes, name, false);
    if (!opterr || is_quiet) return '?';
    for (const option* known = names; known->name; known++)
      if (!strncmp(known->name, name, strcspn(name, "=")))
        fprintf(stderr, " '%s%s'", dashes, known->name);
    fputc('\n', stderr);
    return '?';
  }

  int read_name(const char* dashes, char* name, const option* found, bool is_ambiguous) {
    optind++;
    if (!found || is_ambiguous) {
      optopt = 0;
      if (found) return refuse_ambiguous(dashes, name);
      return refuse("%s: unrecognized option '%s%s'\n", dashes, name, false);
    }
    char* equals = strchr(name, '=');
    if (equals && !found->has_arg) {
      optopt = found->val;
      return refuse("%s: option '%s%s' doesn't allow an argument\n", dashes, found->name, false);
    }
    if (equals) {
      optarg = equals + 1;
    } else if (found->has_arg == 1) {
      if (optind == count) {
        optopt = found->val;
        return refuse("%s: option '%s%s' requires an argument\n", dashes, found->name, true);
      }
      optarg = words[optind++];
    }
    if (index) *index = found - names;
    if (!found->flag) return found->val;
    *found->flag = found->val;
    return 0;
  }

  // With `one_dash`, a name needs only one dash, unless it makes more sense as letters.
  int read_word(bool one_dash) {
    char* word = words[optind];
    bool has_two = word[1] == '-';
    bool may_be_letters = !has_two && strchr(letters, word[1]);
    if (names && (has_two || one_dash && (word[2] || !may_be_letters))) {
      char* name = word + 1 + has_two;
      bool is_ambiguous = false;
      const option* found = find(name, one_dash, &is_ambiguous);
      if (found || !may_be_letters)
        return read_name(has_two ? "--" : "-", name, found, is_ambiguous);
    }
    __option_letters = word + 1;
    return read_letter();
  }
};

int __next_option(int count, char** words, const char* letters, const option* names, int* index,
                  bool one_dash) {
  if (count < 1) return -1;
  // A "+" stops at the first operand, and a "-" returns each one as if it were option 1.
  char order = *letters == '+' || *letters == '-' ? *letters++ : 0;
  __option_reader reader = {count, words, letters, names, index, *letters == ':'};
  optarg = NULL;
  if (optind == 0) {
    optind = 1;
    __option_letters = NULL;
  }
  if (__option_letters && *__option_letters) return reader.read_letter();

  __option_letters = NULL;
  __gather_operands(words);
  while (!order && optind < count && __is_operand(words[optind]))
    __operands_end = ++optind;
  if (optind < count && !strcmp(words[optind], "--")) {
    optind++;
    __gather_operands(words);
    optind = __operands_end = count;
  }
  if (optind >= count) {
    optind = __operands_start;
    return -1;
  }
  if (!__is_operand(words[optind])) return reader.read_word(one_dash);
  if (order == '+') return -1;
  optarg = words[optind++];
  return 1;
}

int getopt(int argc, char* const* argv, const char* letters) {
  return __next_option(argc, (char**)argv, letters, NULL, NULL, false);
}

int getopt_long(int argc, char* const* argv, const char* letters, const option* names, int* index) {
  return __next_option(argc, (char**)argv, letters, names, index, false);
}

int getopt_long_only(int argc, char* const* argv, const char* letters, const option* names,
                     int* index) {
  return __next_option(argc, (char**)argv, letters, names, index, true);
}
