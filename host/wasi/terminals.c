/* The door's operations on terminals.  */

#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "host/wasi/command.h"

/* The host's bit for each of the guest's in <termios.h>, from the lowest on.
   The guest's CSIZE is the two bits that make the host's.  */
/* clang-format off */
static const tcflag_t flag_bits[4][16] = {
  { BRKINT, ICRNL, IGNBRK, IGNCR, IGNPAR, INLCR, INPCK, ISTRIP, IXANY, IXOFF,
    IXON, PARMRK, IMAXBEL, IUTF8 },
  { OPOST, ONLCR, OCRNL, ONOCR, ONLRET, OFILL, OFDEL },
  { CSTOPB, CREAD, PARENB, PARODD, HUPCL, CLOCAL, CRTSCTS, 0, CS6, CS7 },
  { ECHO, ECHOE, ECHOK, ECHONL, ICANON, IEXTEN, ISIG, NOFLSH, TOSTOP, ECHOCTL,
    ECHOKE, ECHOPRT, FLUSHO, PENDIN }
};

/* Likewise for the indexes of c_cc.  */
static const unsigned char characters[] = {
  VEOF, VEOL, VERASE, VINTR, VKILL, VMIN, VQUIT, VSTART, VSTOP, VSUSP, VTIME,
  VEOL2, VWERASE, VLNEXT, VREPRINT, VDISCARD
};

/* The guest's speeds are in bauds.  */
#define SPEED(bauds) { bauds, B##bauds }
static const struct
{
  uint32_t guest;
  speed_t host;
} speeds[] = {
  SPEED (0), SPEED (50), SPEED (75), SPEED (110), SPEED (134), SPEED (150),
  SPEED (200), SPEED (300), SPEED (600), SPEED (1200), SPEED (1800),
  SPEED (2400), SPEED (4800), SPEED (9600), SPEED (19200), SPEED (38400),
  SPEED (57600), SPEED (115200), SPEED (230400), SPEED (460800),
  SPEED (500000), SPEED (576000), SPEED (921600), SPEED (1000000),
  SPEED (1152000), SPEED (1500000), SPEED (2000000), SPEED (2500000),
  SPEED (3000000), SPEED (3500000), SPEED (4000000)
};
/* clang-format on */

static tcflag_t *
host_flags (struct termios *settings, size_t group)
{
  tcflag_t *groups[] = { &settings->c_iflag, &settings->c_oflag,
                         &settings->c_cflag, &settings->c_lflag };
  return groups[group];
}

static uint32_t
guest_speed (speed_t speed)
{
  for (size_t i = 0; i < COUNT_OF (speeds); i++)
    if (speeds[i].host == speed)
      return speeds[i].guest;
  return 0;
}

/* A speed that the guest has not changed stays, even one that it cannot
   name.  */
static uint32_t
change_speed (struct termios *settings, speed_t present, uint32_t wanted,
              int (*change) (struct termios *, speed_t))
{
  if (guest_speed (present) == wanted)
    return WASI_SUCCESS;
  for (size_t i = 0; i < COUNT_OF (speeds); i++)
    if (speeds[i].guest == wanted)
      return wo_wasi_outcome (change (settings, speeds[i].host));
  return WASI_EINVAL;
}

wo_answer
wo_door_get_terminal (struct wasmopt_wasi *wasi, uint32_t number,
                      uint32_t result)
{
  HELD (file);
  struct termios settings;
  TRY (wo_wasi_find (wasi, number, 0, &file));
  TRY (wo_wasi_outcome (tcgetattr (file->host, &settings)));
  struct wo_terminal terminal
      = { .input_speed = guest_speed (cfgetispeed (&settings)),
          .output_speed = guest_speed (cfgetospeed (&settings)) };
  for (size_t group = 0; group < COUNT_OF (flag_bits); group++)
    for (size_t bit = 0; bit < COUNT_OF (*flag_bits); bit++)
      if (*host_flags (&settings, group) & flag_bits[group][bit])
        terminal.flags[group] |= 1 << bit;
  for (size_t i = 0; i < COUNT_OF (characters); i++)
    terminal.characters[i] = settings.c_cc[characters[i]];
  return wo_copy_out (result, &terminal, sizeof terminal);
}

/* What the guest has no name for stays as it is.  */
wo_answer
wo_door_set_terminal (struct wasmopt_wasi *wasi, uint32_t number,
                      uint32_t when, uint32_t address)
{
  HELD (file);
  struct termios settings;
  struct wo_terminal terminal;
  TRY (wo_wasi_find (wasi, number, 0, &file));
  TRY (wo_copy_in (&terminal, address, sizeof terminal));
  TRY (wo_wasi_outcome (tcgetattr (file->host, &settings)));
  for (size_t group = 0; group < COUNT_OF (flag_bits); group++)
    for (size_t bit = 0; bit < COUNT_OF (*flag_bits); bit++)
      if (terminal.flags[group] >> bit & 1)
        *host_flags (&settings, group) |= flag_bits[group][bit];
      else
        *host_flags (&settings, group) &= ~flag_bits[group][bit];
  for (size_t i = 0; i < COUNT_OF (characters); i++)
    settings.c_cc[characters[i]] = terminal.characters[i];
  speed_t input = cfgetispeed (&settings), output = cfgetospeed (&settings);
  TRY (change_speed (&settings, input, terminal.input_speed, cfsetispeed));
  TRY (change_speed (&settings, output, terminal.output_speed, cfsetospeed));
  return wo_wasi_outcome (tcsetattr (file->host, when, &settings));
}

wo_answer
wo_door_get_window (struct wasmopt_wasi *wasi, uint32_t number,
                    uint32_t result)
{
  HELD (file);
  struct winsize size;
  TRY (wo_wasi_find (wasi, number, 0, &file));
  TRY (wo_wasi_outcome (ioctl (file->host, TIOCGWINSZ, &size)));
  return wo_copy_out (result, &size, sizeof size);
}

/* It sends SIGWINCH to the terminal's other processes.  */
wo_answer
wo_door_set_window (struct wasmopt_wasi *wasi, uint32_t number,
                    uint32_t address)
{
  HELD (file);
  struct winsize size;
  TRY (wo_wasi_find (wasi, number, 0, &file));
  TRY (wo_copy_in (&size, address, sizeof size));
  TRY (wo_need_trust (wasi));
  return wo_wasi_outcome (ioctl (file->host, TIOCSWINSZ, &size));
}

wo_answer
wo_door_name_terminal (struct wasmopt_wasi *wasi, uint32_t number,
                       uint32_t address, uint32_t size)
{
  HELD (file);
  char name[PATH_MAX];
  TRY (wo_wasi_find (wasi, number, 0, &file));
  TRY (wo_wasi_error (
      ttyname_r (file->host, name, size < sizeof name ? size : sizeof name)));
  return wo_copy_out (address, name, strlen (name) + 1);
}

static wo_answer
ask_number (int host, unsigned long request)
{
  int number;
  TRY (wo_wasi_outcome (ioctl (host, request, &number)));
  return ANSWER (number);
}

wo_answer
wo_door_control_terminal (struct wasmopt_wasi *wasi, uint32_t number,
                          uint32_t action, uint32_t argument)
{
  HELD (file);
  TRY (wo_wasi_find (wasi, number, 0, &file));
  switch (action)
    {
    case WO_TERMINAL_DRAIN:
      return wo_wasi_outcome (tcdrain (file->host));
    case WO_TERMINAL_FLOW:
      return wo_wasi_outcome (tcflow (file->host, argument));
    case WO_TERMINAL_FLUSH:
      return wo_wasi_outcome (tcflush (file->host, argument));
    case WO_TERMINAL_BREAK:
      return wo_wasi_outcome (tcsendbreak (file->host, argument));
    case WO_TERMINAL_GET_SESSION:
      return ask_number (file->host, TIOCGSID);
    case WO_TERMINAL_GET_GROUP:
      return ask_number (file->host, TIOCGPGRP);
    case WO_TERMINAL_SET_GROUP:
      TRY (wo_need_trust (wasi));
      return wo_wasi_outcome (tcsetpgrp (file->host, argument));
    case WO_TERMINAL_CONTROL:
      TRY (wo_need_trust (wasi));
      return wo_wasi_outcome (ioctl (file->host, TIOCSCTTY, 0));
    case WO_TERMINAL_UNLOCK:
      return wo_wasi_outcome (ioctl (file->host, TIOCSPTLCK, &(int){ 0 }));
    case WO_TERMINAL_GET_NUMBER:
      return ask_number (file->host, TIOCGPTN);
    default:
      return WASI_EINVAL;
    }
}
