/* A terminal's size and modes are the real ones.  This needs all files, and
   holds natively too.  */

#include "../../wasmopt.once/posix/posix.h"

#include <sys/ioctl.h>
#include <termios.h>

int
main (void)
{
  int master = posix_openpt (O_RDWR | O_NOCTTY);
  CHECK (grantpt (master) == 0 && unlockpt (master) == 0);
  int terminal = open (ptsname (master), O_RDWR | O_NOCTTY);
  CHECK (isatty (terminal) && SAME (ttyname (terminal), ptsname (master)));
  CHECK (dup2 (terminal, STDIN_FILENO) == STDIN_FILENO);

  struct winsize size;
  struct termios settings;
  CHECK (system ("stty rows 12 cols 34 erase x -ixon 9600") == 0);
  CHECK (ioctl (terminal, TIOCGWINSZ, &size) == 0 && size.ws_row == 12 && size.ws_col == 34);
  CHECK (tcgetattr (terminal, &settings) == 0 && settings.c_cc[VERASE] == 'x');
  CHECK (!(settings.c_iflag & IXON) && (settings.c_iflag & ICRNL) && (settings.c_lflag & ICANON));
  CHECK ((settings.c_cflag & CSIZE) == CS8 && cfgetospeed (&settings) == B9600);

  char text[4];
  cfmakeraw (&settings);
  settings.c_cc[VINTR] = 'q';
  CHECK (tcsetattr (terminal, TCSAFLUSH, &settings) == 0);
  CHECK (write (master, "\r", 1) == 1 && read (terminal, text, 4) == 1 && *text == '\r');
  CHECK (system ("stty -a | tr '\\n' ' ' | grep -q '9600 .*intr = q;.* -opost .* -icanon .* -echo '") == 0);
  CHECK_FAILS (ENOTTY, ioctl (open ("/dev/null", O_RDONLY), TIOCGWINSZ, &size));
  puts ("held");
}
