/* Clocks, in seconds from an arbitrary start. The library itself holds no timing code. */
#ifndef TIMING_CLOCKS_H
#define TIMING_CLOCKS_H

/* Real time, which never steps back. */
double wall_seconds(void);

/* Processor time used by all of this program's threads. It is coarser and slower to read. */
double cpu_seconds(void);

#endif
