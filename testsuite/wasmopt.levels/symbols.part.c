int replaced_data = 2, elsewhere_data = 6;
int replaced_function (void) { return 2; }
int replaced_alias (int x) { return -x; }
int elsewhere (void) { return 5; }

extern int shown_data, alias (int);
int use_aliases (void) { return shown_data = alias (shown_data); }

int own_name (void) __asm__("odd.name$");
int own_name (void) { return 7; }

__attribute__ ((section ("entries"), used)) static int third = 300;
