// A line is a city and a temperature.
void map(int line, char* text) {
  char city[64];
  double t;
  if (sscanf(text, "%63s %lf", city, &t) == 2)
    emit(city, t);
}

void reduce(char* key, double values[], int n) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += values[i];
  emit(key, sum / n);
}

// Wrong: a mean of means is not the mean.
void combine(char* key, double values[], int n) {
  reduce(key, values, n);
}
