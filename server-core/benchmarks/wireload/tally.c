// What arrives after the warm-up, and how long it took.
#include "wireload.h"

enum { MAX_US = 2000000 };

Tally tally;
static unsigned histogram[MAX_US + 1];

void on_reply(int64_t sent_at, int64_t at) {
  int64_t us = (at - sent_at) / 1000;
  if (us < 0) die("a reply is older than its request");
  if (tally.measuring) tally.replies++, histogram[us > MAX_US ? MAX_US : us]++;
}

void on_ack(Client *c, int64_t at) {
  if (c->acked == c->sent) die("more replies than requests");
  on_reply(c->sent_at[c->acked++ % RING], at);
}

int percentile(double share) {
  long seen = 0;
  for (int us = 0; us <= MAX_US; us++)
    if ((seen += histogram[us]) >= tally.replies * share) return us;
  return MAX_US;
}
