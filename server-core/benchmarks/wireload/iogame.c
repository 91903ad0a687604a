// ioGame's protocol on TCP: a length, and a protobuf envelope around the input.
#include "wireload.h"

static void open_client(Client *c, const Player *player) {
  unsigned char m[] = {0, 0, 0, 25, 0x08, 1, 0x18, 0x83, 0x80, 0x04, 0x32, 17,
                       0x0d, 0, 0, 0, 0, 0x15, 0, 0, 0, 0, 0x1d, 0, 0, 0, 0, 0x20, 0};
  memcpy(m + 13, &player->x, 4), memcpy(m + 18, &player->y, 4), memcpy(m + 23, &player->turn, 4);
  memcpy(c->request, m, c->request_len = sizeof m);
  c->fd = dial(), c->ready = 1;
}

static int on_frame(Client *c, unsigned char *p, int n, int64_t at) {
  if (n < 4) return 0;
  uint32_t length;
  memcpy(&length, p, 4);
  int size = 4 + ntohl(length);
  if (n < size) return 0;
  if (!memmem(p, size, "\x32\x03\x08\xd1\x0f", 5)) die("a request got an error reply");
  on_ack(c, at);
  return size;
}

const Protocol IOGAME = {"iogame", open_client, on_frame, NULL};
