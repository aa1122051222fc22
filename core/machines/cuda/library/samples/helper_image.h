// The samples' binary PGM and PPM files, and their comparisons of arrays.

// Reads a number of a picture's header, and the space after it.
unsigned __picture_number(FILE* file) {
  int c = fgetc(file);
  for (; isspace(c) || c == '#'; c = fgetc(file))
    if (c == '#')
      while (c != '\n' && c != EOF)
        c = fgetc(file);
  unsigned number = 0;
  for (; isdigit(c); c = fgetc(file))
    number = 10 * number + c - '0';
  return number;
}

// Returns the bytes of the pixels, or null if the file is no such picture.
unsigned char* __read_picture(const char* name, unsigned* width, unsigned* height, int* channels) {
  FILE* file = fopen(name, "rb");
  if (!file) return nullptr;
  int kind = fgetc(file) == 'P' ? fgetc(file) : 0;
  unsigned char* bytes = nullptr;
  if (kind == '5' || kind == '6') {
    *channels = kind == '5' ? 1 : 3;
    *width = __picture_number(file);
    *height = __picture_number(file);
    __picture_number(file);
    size_t size = (size_t)*width * *height * *channels;
    bytes = (unsigned char*)malloc(size);
    if (!fread(bytes, 1, size, file)) {
      free(bytes);
      bytes = nullptr;
    }
  }
  fclose(file);
  return bytes;
}

// A float runs from 0 to 1 where a byte runs to 255.
void __from_byte(unsigned char byte, unsigned char* value) { *value = byte; }

void __from_byte(unsigned char byte, float* value) { *value = byte / 255.0f; }

unsigned char __to_byte(unsigned char value) { return value; }

unsigned char __to_byte(float value) { return value * 255.0f; }

template <class T>
bool sdkLoadPGM(const char* name, T** data, unsigned* width, unsigned* height) {
  int channels;
  unsigned char* bytes = __read_picture(name, width, height, &channels);
  if (!bytes) return false;
  size_t size = (size_t)*width * *height * channels;
  if (!*data) *data = (T*)malloc(size * sizeof(T));
  for (size_t i = 0; i < size; i++)
    __from_byte(bytes[i], *data + i);
  free(bytes);
  return true;
}

// Each pixel gets a fourth byte, which is 0.
bool sdkLoadPPM4ub(const char* name, unsigned char** data, unsigned* width, unsigned* height) {
  int channels;
  unsigned char* bytes = __read_picture(name, width, height, &channels);
  if (!bytes) return false;
  size_t size = (size_t)*width * *height * 4;
  *data = (unsigned char*)malloc(size);
  for (size_t i = 0; i < size; i++)
    (*data)[i] = i % 4 == 3 ? 0 : bytes[i - i / 4];
  free(bytes);
  return true;
}

template <class T>
bool __write_picture(const char* name, const T* data, unsigned width, unsigned height, int stride) {
  FILE* file = fopen(name, "wb");
  if (!file) return false;
  fprintf(file, "P%d\n%u\n%u\n255\n", stride == 1 ? 5 : 6, width, height);
  for (size_t i = 0; i < (size_t)width * height * stride; i++)
    if (i % stride < 3) fputc(__to_byte(data[i]), file);
  return !fclose(file);
}

template <class T>
bool sdkSavePGM(const char* name, T* data, unsigned width, unsigned height) {
  return __write_picture(name, data, width, height, 1);
}

bool sdkSavePPM4ub(const char* name, unsigned char* data, unsigned width, unsigned height) {
  return __write_picture(name, data, width, height, 4);
}

// The threshold is the share of the elements that may differ by more than epsilon.
template <class T, class S>
bool compareData(const T* reference, const T* data, unsigned length, S epsilon, float threshold) {
  unsigned errors = 0;
  for (unsigned i = 0; i < length; i++) {
    float difference = (float)reference[i] - (float)data[i];
    errors += !(difference <= epsilon && difference >= -epsilon);
  }
  if (threshold == 0) return !errors;
  if (errors)
    printf("%4.2f(%%) of bytes mismatched (count=%d)\n", errors * 100.0f / length, errors);
  return length * threshold > errors;
}

bool sdkCompareL2fe(const float* reference, const float* data, unsigned length, float epsilon) {
  float error = 0, norm = 0;
  for (unsigned i = 0; i < length; i++) {
    error += (reference[i] - data[i]) * (reference[i] - data[i]);
    norm += reference[i] * reference[i];
  }
  return norm >= 1e-7 && sqrtf(error) / sqrtf(norm) < epsilon;
}
