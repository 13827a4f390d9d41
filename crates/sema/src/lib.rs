//! Internal to hlslc, with no stable interface: names, types, overloads, templates and constants.
