//! The use cases of oddsmith.
