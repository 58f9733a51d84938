//! Game rules that can be rolled, explained and solved, without dependencies or std.
