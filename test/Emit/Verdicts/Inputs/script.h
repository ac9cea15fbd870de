// What the puppets in C and C++ share; see puppet.py.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline bool is(const char *word, const char *name) { return strcmp(word, name) == 0; }

static inline bool isNumber(const char *id) { return strspn(id, "0123456789") == strlen(id); }

static inline const char *textOf(const char *id) { return id + (*id == '\''); }

/// Cuts off and returns what stands before the next `separator`.
static inline char *cut(char **rest, const char *separator) {
  char *first = *rest, *end = first + strcspn(first, separator);
  *rest = end + (*end != 0);
  *end = 0;
  return first;
}

static inline void perform(const char *call, void (*act)(const char *word, char *value)) {
  static FILE *calls, *replies;
  static char line[4096];
  calls = calls ? calls : fopen("calls", "a");
  replies = replies ? replies : fopen("replies", "r");
  fprintf(calls, "%s\n", call);
  fflush(calls);
  for (char *rest = fgets(line, sizeof line, replies); rest && *rest;) {
    char *value = cut(&rest, " \n");
    const char *word = cut(&value, "=");
    if (*word)
      act(word, value);
  }
}
