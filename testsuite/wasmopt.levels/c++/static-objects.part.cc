#include "static-objects.h"

int count_there () { return count () + !Holder<int>::noisy.name; }
void throw_there () { throw Square (); }
