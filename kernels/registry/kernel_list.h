// Every kernel, once. Define PLUCK_KERNEL(name), then include this file.

// Gathers
PLUCK_KERNEL(gather)
PLUCK_KERNEL(gather_elements)

// Other indexed reads, and copies

// Indexed writes

// Extremes

// Selection by mask

// Ordering

// Searching and counting

// Conversions
