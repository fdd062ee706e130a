/* Terminals, and ioctl.  */

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "runtime/posix/host.h"

_Static_assert(sizeof (struct termios) == sizeof (struct wo_terminal),
               "as the host takes it");

/* The RESULT of asking about FILE.  Any engine can tell that a file is not a
   terminal.  */
static int
checked (int file, int result)
{
  if (result < 0 && errno == ENOSYS)
    errno = __wasmopt_reason_for (file, isatty (file) ? ENOSYS : ENOTTY);
  return result;
}

#define ASK_TERMINAL(name, ...) checked (file, ask (name, file, __VA_ARGS__))
#define CONTROL(action, argument)                                             \
  ASK_TERMINAL (control_terminal, WO_TERMINAL_##action, argument)

/* clang-format off */
ANSWERS (int, tcgetattr, (int file, struct termios *settings),
         ASK_TERMINAL (get_terminal, settings))
ANSWERS (int, tcsetattr, (int file, int when, const struct termios *settings),
         ASK_TERMINAL (set_terminal, when, settings))
ANSWERS (int, tcdrain, (int file), CONTROL (DRAIN, 0))
ANSWERS (int, tcflow, (int file, int action), CONTROL (FLOW, action))
ANSWERS (int, tcflush, (int file, int queues), CONTROL (FLUSH, queues))
ANSWERS (int, tcsendbreak, (int file, int length), CONTROL (BREAK, length))
ANSWERS (pid_t, tcgetsid, (int file), CONTROL (GET_SESSION, 0))
ANSWERS (pid_t, tcgetpgrp, (int file), CONTROL (GET_GROUP, 0))
ANSWERS (int, tcsetpgrp, (int file, pid_t group), CONTROL (SET_GROUP, group))

ANSWERS (int, ttyname_r, (int file, char *buffer, size_t size),
         ASK_TERMINAL (name_terminal, buffer, size) < 0 ? errno : 0)

ANSWERS (int, posix_openpt, (int flags),
         has_host () ? open ("/dev/ptmx", flags) : fail (ENOSYS))
ANSWERS (int, grantpt, (int file), CONTROL (GET_NUMBER, 0) < 0 ? -1 : 0)
ANSWERS (int, unlockpt, (int file), CONTROL (UNLOCK, 0))

ANSWERS (speed_t, cfgetispeed, (const struct termios *settings),
         settings->__input_speed)
ANSWERS (speed_t, cfgetospeed, (const struct termios *settings),
         settings->__output_speed)
ANSWERS (int, cfsetispeed, (struct termios *settings, speed_t speed),
         (settings->__input_speed = speed, 0))
ANSWERS (int, cfsetospeed, (struct termios *settings, speed_t speed),
         (settings->__output_speed = speed, 0))
ANSWERS (int, cfsetspeed, (struct termios *settings, speed_t speed),
         (settings->__input_speed = settings->__output_speed = speed, 0))
/* clang-format on */

OFFERED void
cfmakeraw (struct termios *settings)
{
  settings->c_iflag
      &= ~(BRKINT | ICRNL | IGNBRK | IGNCR | INLCR | ISTRIP | IXON | PARMRK);
  settings->c_oflag &= ~OPOST;
  settings->c_cflag = (settings->c_cflag & ~PARENB) | CS8;
  settings->c_lflag &= ~(ECHO | ECHONL | ICANON | IEXTEN | ISIG);
  settings->c_cc[VMIN] = 1;
  settings->c_cc[VTIME] = 0;
}

OFFERED char *
ttyname (int file)
{
  static char name[TTY_NAME_MAX];
  return ASK_TERMINAL (name_terminal, name, sizeof name) < 0 ? NULL : name;
}

OFFERED char *
ptsname (int file)
{
  static char name[sizeof "/dev/pts/2147483647"];
  int number = CONTROL (GET_NUMBER, 0);
  if (number < 0)
    return NULL;
  snprintf (name, sizeof name, "/dev/pts/%d", number);
  return name;
}

/* <sys/ioctl.h> gives ours another name.  */
int libc_ioctl (int file, int request, ...) __asm__("ioctl");

OFFERED int
ioctl (int file, int request, ...)
{
  if (request == TIOCSCTTY)
    return CONTROL (CONTROL, 0);
  va_list arguments;
  va_start (arguments, request);
  void *argument = va_arg (arguments, void *);
  va_end (arguments);
  return request == TIOCGWINSZ   ? ASK_TERMINAL (get_window, argument)
         : request == TIOCSWINSZ ? ASK_TERMINAL (set_window, argument)
                                 : libc_ioctl (file, request, argument);
}
