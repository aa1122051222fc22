// The dates of <time.h>. The time zone is UTC, and the locale is "C".

// Declarations.

struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
  long tm_gmtoff;
  const char* tm_zone;
};

long __floor_divide(long a, long b) { return a / b - (a % b < 0); }

// The days from 1 January 1970 to the first of a month. The month counts from 0, and may overflow.
long __days_before(long year, long month) {
  // Counted from March, a year has its leap day at its end.
  long years = year + __floor_divide(month - 2, 12);
  long months = month - 2 - 12 * (years - year);
  long leaps = __floor_divide(years, 4) - __floor_divide(years, 100) + __floor_divide(years, 400);
  return 365 * years + leaps + (153 * months + 2) / 5 - 719468;
}

tm* gmtime_r(const time_t* time, tm* date) {
  long days = __floor_divide(*time, 86400);
  int seconds = *time - days * 86400;
  // 400 years have 146,097 days. This guess is never too early.
  long year = 1971 + __floor_divide(days * 400, 146097);
  while (__days_before(year, 0) > days)
    year--;
  int month = 11;
  while (__days_before(year, month) > days)
    month--;
  date->tm_sec = seconds % 60;
  date->tm_min = seconds / 60 % 60;
  date->tm_hour = seconds / 3600;
  date->tm_mday = days - __days_before(year, month) + 1;
  date->tm_mon = month;
  date->tm_year = year - 1900;
  date->tm_wday = (days % 7 + 11) % 7;
  date->tm_yday = days - __days_before(year, 0);
  date->tm_isdst = 0;
  date->tm_gmtoff = 0;
  date->tm_zone = "GMT";
  return date;
}

tm* localtime_r(const time_t* time, tm* date) {
  gmtime_r(time, date)->tm_zone = "UTC";
  return date;
}

tm __shared_date;

tm* gmtime(const time_t* time) { return gmtime_r(time, &__shared_date); }

tm* localtime(const time_t* time) { return localtime_r(time, &__shared_date); }

time_t __time_of(const tm* date) {
  long days = __days_before(date->tm_year + 1900L, date->tm_mon) + date->tm_mday - 1;
  return ((days * 24 + date->tm_hour) * 60 + date->tm_min) * 60 + date->tm_sec;
}

time_t timegm(tm* date) {
  time_t time = __time_of(date);
  gmtime_r(&time, date);
  return time;
}

time_t mktime(tm* date) {
  time_t time = __time_of(date);
  localtime_r(&time, date);
  return time;
}

void tzset() {}

// Finds a word in a list that has a zero after each.
const char* __nth_word(const char* words, int index) {
  for (; index > 0 && *words; index--)
    words += strlen(words) + 1;
  return index == 0 && *words ? words : "?";
}

// Returns the week of ISO 8601, which belongs to the year that its Thursday is in.
int __iso_week(const tm* date, int* year) {
  long day = __days_before(date->tm_year + 1900L, 0) + date->tm_yday;
  time_t thursday = 86400 * (day + 3 - (date->tm_wday + 6) % 7);
  tm middle;
  *year = gmtime_r(&thursday, &middle)->tm_year + 1900;
  return middle.tm_yday / 7 + 1;
}

// Returns the format that a conversion is short for, if it is.
const char* __date_abbreviation(char letter) {
  switch (letter) {
  case 'c': return "%a %b %e %T %Y";
  case 'D':
  case 'x': return "%m/%d/%y";
  case 'F': return "%Y-%m-%d";
  case 'r': return "%I:%M:%S %p";
  case 'R': return "%H:%M";
  case 'T':
  case 'X': return "%H:%M:%S";
  }
  return NULL;
}

// Writes one conversion. The flag "-" leaves a number with no padding.
int __date_field(char* to, char letter, bool is_padded, const tm* date) {
  const char* days = "Sunday\0Monday\0Tuesday\0Wednesday\0Thursday\0Friday\0Saturday\0";
  const char* months = "January\0February\0March\0April\0May\0June\0July\0August\0September\0"
                       "October\0November\0December\0";
  const char* zeros = is_padded ? "%02d" : "%d";
  const char* spaces = is_padded ? "%2d" : "%d";
  int year;
  switch (letter) {
  case 'a': return sprintf(to, "%.3s", __nth_word(days, date->tm_wday));
  case 'A': return sprintf(to, "%s", __nth_word(days, date->tm_wday));
  case 'b':
  case 'h': return sprintf(to, "%.3s", __nth_word(months, date->tm_mon));
  case 'B': return sprintf(to, "%s", __nth_word(months, date->tm_mon));
  case 'C': return sprintf(to, zeros, date->tm_year / 100 + 19 - (date->tm_year % 100 < 0));
  case 'd': return sprintf(to, zeros, date->tm_mday);
  case 'e': return sprintf(to, spaces, date->tm_mday);
  case 'g': return __iso_week(date, &year), sprintf(to, zeros, year % 100);
  case 'G': return __iso_week(date, &year), sprintf(to, "%d", year);
  case 'H': return sprintf(to, zeros, date->tm_hour);
  case 'I': return sprintf(to, zeros, (date->tm_hour + 11) % 12 + 1);
  case 'j': return sprintf(to, is_padded ? "%03d" : "%d", date->tm_yday + 1);
  case 'k': return sprintf(to, spaces, date->tm_hour);
  case 'l': return sprintf(to, spaces, (date->tm_hour + 11) % 12 + 1);
  case 'm': return sprintf(to, zeros, date->tm_mon + 1);
  case 'M': return sprintf(to, zeros, date->tm_min);
  case 'n': return sprintf(to, "\n");
  case 'p': return sprintf(to, date->tm_hour < 12 ? "AM" : "PM");
  case 'P': return sprintf(to, date->tm_hour < 12 ? "am" : "pm");
  case 's': return sprintf(to, "%ld", __time_of(date));
  case 'S': return sprintf(to, zeros, date->tm_sec);
  case 't': return sprintf(to, "\t");
  case 'u': return sprintf(to, "%d", (date->tm_wday + 6) % 7 + 1);
  case 'U': return sprintf(to, zeros, (date->tm_yday + 7 - date->tm_wday) / 7);
  case 'V': return sprintf(to, zeros, __iso_week(date, &year));
  case 'w': return sprintf(to, "%d", date->tm_wday);
  case 'W': return sprintf(to, zeros, (date->tm_yday + 7 - (date->tm_wday + 6) % 7) / 7);
  case 'y': return sprintf(to, zeros, (date->tm_year % 100 + 100) % 100);
  case 'Y': return sprintf(to, "%d", date->tm_year + 1900);
  case 'z': return sprintf(to, "%+05ld", date->tm_gmtoff / 3600 * 100 + date->tm_gmtoff / 60 % 60);
  case 'Z': return sprintf(to, "%.16s", date->tm_zone ? date->tm_zone : "UTC");
  case '%': return sprintf(to, "%%");
  }
  sprintf(to, "strftime(\"%%%c\")", letter);
  __unsupported(to);
  return 0;
}

size_t strftime(char* to, size_t size, const char* format, const tm* date) {
  size_t length = 0;
  for (char field[96]; *format; format++) {
    size_t count = 1;
    field[0] = *format;
    if (*format == '%' && format[1]) {
      bool is_padded = format[1] != '-';
      format += is_padded ? 1 : 2;
      const char* longer = __date_abbreviation(*format);
      count = longer ? strftime(field, sizeof field, longer, date)
                     : __date_field(field, *format, is_padded, date);
    }
    if (length + count >= size) return 0;
    memcpy(to + length, field, count);
    length += count;
  }
  if (size) to[length] = 0;
  return length;
}

char* asctime_r(const tm* date, char* to) { return strftime(to, 26, "%c\n", date) ? to : NULL; }

char* asctime(const tm* date) {
  static char text[26];
  return asctime_r(date, text);
}

char* ctime_r(const time_t* time, char* to) {
  tm date;
  return asctime_r(localtime_r(time, &date), to);
}

char* ctime(const time_t* time) { return asctime(localtime(time)); }
