// Lanyard's protobuf protocol, with the arena's input as games/protobuf declares it. There are no rooms to join.
#include "wireload.h"

enum { HEAD = 6, LOGIN = 1, NOTICE = -1 };

static void open_client(Client *c, const Player *player) {
  int n = strlen(player->name);
  unsigned char login[HEAD + 2 + sizeof player->name] = {0, 4 + 2 + n, 0, 0, 0, LOGIN, 0x0a, n};
  memcpy(login + HEAD + 2, player->name, n);
  put(c->fd = dial(), login, HEAD + 2 + n);
  unsigned char m[] = {0, 19, 0, 0, 0, 3, 0x0d, 0, 0, 0, 0, 0x15, 0, 0, 0, 0, 0x1d, 0, 0, 0, 0};
  memcpy(m + 7, &player->x, 4), memcpy(m + 12, &player->y, 4), memcpy(m + 17, &player->turn, 4);
  memcpy(c->request, m, c->request_len = sizeof m);
}

static int on_frame(Client *c, unsigned char *p, int n, int64_t at) {
  if (n < HEAD) return 0;
  int size = 2 + (p[0] << 8 | p[1]);
  if (n < size) return 0;
  uint32_t bits;
  memcpy(&bits, p + 2, 4);
  int32_t id = ntohl(bits);
  // A login's reply starts with field 2, the name, only if it has no error code.
  if (id == LOGIN && size > HEAD && p[HEAD] == 0x12) c->ready = 1;
  // Code 2001 for request 3: what the arena answers outside a room.
  else if (id == NOTICE && size >= HEAD + 5 && !memcmp(p + HEAD, "\x08\xd1\x0f\x10\x03", 5)) on_ack(c, at);
  else die("a login or an input got an error reply");
  return size;
}

const Protocol PROTOBUF = {"protobuf", open_client, on_frame, NULL};
