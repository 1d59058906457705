# Comments out each line of flags.h that turns a switch on.
s,^[[:space:]]*#[[:space:]]*define[[:space:]]+(TWO_DIMENSIONAL|NO_FLAGS)([^[:alnum:]_].*)?$,/* #define \1 */,
