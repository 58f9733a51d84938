//! Files, reports and seeded chance for oddsmith.
