//! The Prompthone engine. It does no I/O and reads no clock, so the same text always gives the same result.
