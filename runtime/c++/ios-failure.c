/* A stream throws one object that handlers for either ABI's ios::failure can
   catch.  For that, its type_info must be of a class of libstdc++'s own, which
   C++ has no way to say.  This definition replaces the compiler's weak one. */

#define NAMED(symbol) __asm__(symbol)

extern const void *const vtable[] NAMED ("_ZTVSt19__iosfail_type_info");
extern const char name[] NAMED ("_ZTSSt13__ios_failure");
extern const char base[] NAMED ("_ZTINSt8ios_base7failureB5cxx11E");

/* An object points past the two words that start its vtable.  */
const void *const type_info[] NAMED ("_ZTISt13__ios_failure")
    = { vtable + 2, name, base };
