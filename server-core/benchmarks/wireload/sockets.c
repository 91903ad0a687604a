// Connections to the server, which is always on loopback.
#include "wireload.h"

#include <netinet/tcp.h>

int dial(void) {
  struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  struct timeval patience = {10, 0};
  int fd = socket(AF_INET, SOCK_STREAM, 0), on = 1;
  if (connect(fd, (struct sockaddr *)&to, sizeof to)) die("cannot connect");
  setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  return fd;
}

void put(int fd, const void *data, int n) {
  if (send(fd, data, n, MSG_NOSIGNAL) != n) die("the server stopped reading, or closed a connection");
}
