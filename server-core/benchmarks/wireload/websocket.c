// The client's side of WebSocket, for unfragmented messages.
#include "wireload.h"

enum { WS_CLOSE = 0x88, WS_PING = 0x89, WS_PONG = 0x8a };

int ws_dial(const char *path) {
  char text[4096];
  int fd = dial();
  put(fd, text, sprintf(text, "GET %s HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n", path));
  for (size_t n = 0; n < 4 || memcmp(text + n - 4, "\r\n\r\n", 4); n++)
    if (n == sizeof text || recv(fd, text + n, 1, 0) != 1) die("no WebSocket upgrade");
  return fd;
}

int ws_frame(unsigned char *out, int kind, const void *payload, int n) {
  if (n > 125) die("a request is too long for a short WebSocket frame");
  memcpy(out, (unsigned char[]){kind, 0x80 | n, 1, 2, 3, 4}, 6);
  for (int i = 0; i < n; i++) out[6 + i] = ((const unsigned char *)payload)[i] ^ (i % 4 + 1);
  return n + 6;
}

int ws_on_frame(Client *c, unsigned char *p, int n, int64_t at,
                void (*on_message)(Client *c, const unsigned char *body, int n, int64_t at)) {
  if (n < 2) return 0;
  int head = (p[1] & 127) == 126 ? 4 : 2;
  if (n < head) return 0;
  int size = head + (head == 4 ? p[2] << 8 | p[3] : p[1] & 127);
  if (n < size) return 0;
  if (p[0] == WS_CLOSE) die("the server closed a connection");
  if (p[0] == WS_PING) put(c->fd, (unsigned char[]){WS_PONG, 0x80, 0, 0, 0, 0}, 6);
  else on_message(c, p + head, size - head, at);
  return size;
}
