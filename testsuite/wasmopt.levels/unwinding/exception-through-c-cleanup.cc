/* A C++ exception passing through a C frame built with -fexceptions runs
   that frame's cleanup function before the handler. */
/* { dg-options "-fexceptions" } */
/* { dg-additional-sources "exception-through-c-cleanup.part.c" } */
#include <stdio.h>

extern "C" void with_resource(void (*body)(int), int id);
volatile int failing = 2;

static void body(int id) {
  if (id == failing)
    throw id * 11;
}

int main() {
  for (int id = 1; id <= 3; id++)
    try {
      with_resource(body, id);
    } catch (int e) {
      printf("caught %d\n", e);
    }
  return 0;
}
