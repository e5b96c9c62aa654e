#pragma once

// Marks the definitions in *.ipp files. A header-only program includes them in each of its files, and the
// compiled library builds them once. A virtual function carries it on its declaration too, or every file
// would emit the class with all that it calls.
#ifdef RANKWISE_COMPILED
#define RANKWISE_INLINE
#else
#define RANKWISE_INLINE inline
#endif
