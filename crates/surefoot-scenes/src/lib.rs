//! Built-in bodies and courses, and the meter.
