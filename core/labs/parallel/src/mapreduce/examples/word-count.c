void map(int line, char* text) {
  char** words = split_words(text);
  for (int i = 0; words[i]; i++) emit(words[i], 1);
}

void reduce(char* key, long values[], int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) sum += values[i];
  emit(key, sum);
}

// A sum of sums is the sum.
void combine(char* key, long values[], int n) {
  reduce(key, values, n);
}
