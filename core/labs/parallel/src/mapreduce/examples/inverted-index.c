void map(int line, char* text) {
  char** words = split_words(text);
  for (int i = 0; words[i]; i++) emit(words[i], line);
}

// The lines that a word is on, each once.
void reduce(char* key, int lines[], int n) {
  char* list = (char*)malloc(12 * n);
  char* end = list + sprintf(list, "%d", lines[0]);
  for (int i = 1; i < n; i++)
    if (lines[i] != lines[i - 1])
      end += sprintf(end, " %d", lines[i]);
  emit(key, list);
  free(list);
}

// A stretch of the alphabet for each reducer.
int partition(char* key, int reducers) {
  if (key[0] < 'a' || key[0] > 'z') return 0;
  return (key[0] - 'a') * reducers / 26;
}
