// What a server costs, by /proc.
#include "wireload.h"

#include <dirent.h>

// Adds up CPU seconds and, unless mb is null, PSS megabytes of pid and its descendants.
void usage(int pid, double *cpu, double *mb) {
  char path[320], line[1024];
  unsigned long user, sys, kb;
  sprintf(path, "/proc/%d/smaps_rollup", pid);
  FILE *f = mb ? fopen(path, "r") : NULL;
  while (f && fgets(line, sizeof line, f))
    if (sscanf(line, "Pss: %lu", &kb) == 1) *mb += kb / 1024.0;
  if (f) fclose(f);
  DIR *proc = opendir("/proc");
  for (struct dirent *e; (e = readdir(proc));) {
    int other = atoi(e->d_name), parent;
    sprintf(path, "/proc/%d/stat", other);
    if (!other || !(f = fopen(path, "r"))) continue;
    int ok = fgets(line, sizeof line, f) &&
        sscanf(strrchr(line, ')') + 4, "%d %*d %*d %*d %*d %*u %*u %*u %*u %*u %lu %lu", &parent, &user, &sys) == 3;
    fclose(f);
    if (ok && other == pid) *cpu += (double)(user + sys) / sysconf(_SC_CLK_TCK);
    else if (ok && parent == pid) usage(other, cpu, mb);
  }
  closedir(proc);
}
