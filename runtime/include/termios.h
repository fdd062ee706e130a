/* Controlling a terminal.  host/wasi/terminals.c knows these values.  */

#ifndef __WASMOPT_TERMIOS_H
#define __WASMOPT_TERMIOS_H

#include <features.h>

#define __NEED_pid_t
#include <bits/alltypes.h>

#define NCCS 32

typedef unsigned char cc_t;
typedef unsigned speed_t, tcflag_t;

struct termios
{
  tcflag_t c_iflag, c_oflag, c_cflag, c_lflag;
  cc_t c_cc[NCCS];
  speed_t __input_speed, __output_speed;
};

/* Indexes of c_cc.  */
#define VEOF 0
#define VEOL 1
#define VERASE 2
#define VINTR 3
#define VKILL 4
#define VMIN 5
#define VQUIT 6
#define VSTART 7
#define VSTOP 8
#define VSUSP 9
#define VTIME 10
#define VEOL2 11
#define VWERASE 12
#define VLNEXT 13
#define VREPRINT 14
#define VDISCARD 15

/* Bits of c_iflag.  */
#define BRKINT 0x001
#define ICRNL 0x002
#define IGNBRK 0x004
#define IGNCR 0x008
#define IGNPAR 0x010
#define INLCR 0x020
#define INPCK 0x040
#define ISTRIP 0x080
#define IXANY 0x100
#define IXOFF 0x200
#define IXON 0x400
#define PARMRK 0x800
#define IMAXBEL 0x1000
#define IUTF8 0x2000

/* Bits of c_oflag.  */
#define OPOST 0x001
#define ONLCR 0x002
#define OCRNL 0x004
#define ONOCR 0x008
#define ONLRET 0x010
#define OFILL 0x020
#define OFDEL 0x040

/* Bits of c_cflag.  */
#define CSTOPB 0x001
#define CREAD 0x002
#define PARENB 0x004
#define PARODD 0x008
#define HUPCL 0x010
#define CLOCAL 0x020
#define CRTSCTS 0x040

#define CS5 0x000
#define CS6 0x100
#define CS7 0x200
#define CS8 0x300
#define CSIZE 0x300

/* Bits of c_lflag.  */
#define ECHO 0x001
#define ECHOE 0x002
#define ECHOK 0x004
#define ECHONL 0x008
#define ICANON 0x010
#define IEXTEN 0x020
#define ISIG 0x040
#define NOFLSH 0x080
#define TOSTOP 0x100
#define ECHOCTL 0x200
#define ECHOKE 0x400
#define ECHOPRT 0x800
#define FLUSHO 0x1000
#define PENDIN 0x2000

#define B0 0
#define B50 50
#define B75 75
#define B110 110
#define B134 134
#define B150 150
#define B200 200
#define B300 300
#define B600 600
#define B1200 1200
#define B1800 1800
#define B2400 2400
#define B4800 4800
#define B9600 9600
#define B19200 19200
#define B38400 38400
#define B57600 57600
#define B115200 115200
#define B230400 230400
#define B460800 460800
#define B921600 921600

/* For tcsetattr.  */
#define TCSANOW 0
#define TCSADRAIN 1
#define TCSAFLUSH 2

/* For tcflush.  */
#define TCIFLUSH 0
#define TCOFLUSH 1
#define TCIOFLUSH 2

/* For tcflow.  */
#define TCOOFF 0
#define TCOON 1
#define TCIOFF 2
#define TCION 3

#ifdef __cplusplus
extern "C"
{
#endif

  speed_t cfgetispeed (const struct termios *);
  speed_t cfgetospeed (const struct termios *);
  int cfsetispeed (struct termios *, speed_t);
  int cfsetospeed (struct termios *, speed_t);
  int tcgetattr (int, struct termios *);
  int tcsetattr (int, int, const struct termios *);
  int tcdrain (int);
  int tcflow (int, int);
  int tcflush (int, int);
  int tcsendbreak (int, int);
  pid_t tcgetsid (int);

#ifdef __WASMOPT_BSD
  void cfmakeraw (struct termios *);
  int cfsetspeed (struct termios *, speed_t);
#endif

#ifdef __cplusplus
}
#endif

#endif
