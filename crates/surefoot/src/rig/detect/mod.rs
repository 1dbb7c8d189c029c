//! Finds which joint is which.
