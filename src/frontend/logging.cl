// BOLT_ASSERT, BOLT_PRINT and `assert` in a program that logs. A work-item that logs neither waits
// nor stops, so it still reaches every barrier and publishes whatever others are waiting for.

#define bolt_detail_log(...) static_cast<void>(__VA_ARGS__)

#define BOLT_DETAIL_LOG(section, condition, expressions, ...)                           \
  ::bolt::cl::detail::logging::log_record(                                              \
      ::bolt::cl::detail::logging::section,                                             \
      ::bolt::cl::detail::logging::log_site(__LINE__, __FILE__, condition, expressions) \
          __VA_OPT__(, ) __VA_ARGS__)

#define BOLT_ASSERT(condition, ...)                \
  bolt_detail_log(!static_cast<bool>(condition) && \
                  BOLT_DETAIL_LOG(failures, #condition, #__VA_ARGS__, __VA_ARGS__))

#define BOLT_PRINT(...) bolt_detail_log(BOLT_DETAIL_LOG(prints, "", #__VA_ARGS__, __VA_ARGS__))

#define __assert_fail(condition, file, line, function)       \
  static_cast<void>(::bolt::cl::detail::logging::log_record( \
      ::bolt::cl::detail::logging::failures,                 \
      ::bolt::cl::detail::logging::log_site(line, file, condition, "")))

namespace bolt::cl::detail::logging {

enum Section { failures, prints };

constexpr bool is_on() { return true; }

// Lowering supplies these: the hidden arguments, and the number of a new entry in the table of
// sites.
__global void* log_buffer();
const ulong* log_ids();
uint log_site(int line, const char* file, const char* condition, const char* expressions);

/// Counts a record and stamps a slot for it. Gives the place of its values, or null if full.
inline __global uchar* claim(Section section, uint site) {
  __global Slots& slots = static_cast<__global Header*>(log_buffer())->sections[section];
  const uint earlier = atomic_inc(&slots.total_low);
  if (earlier == UINT_MAX) atomic_inc(&slots.total_high);
  if (earlier >= slots.capacity) return nullptr;
  // The total may have wrapped, so the slots have a counter of their own.
  const uint slot = atomic_inc(&slots.claimed);
  if (slot >= slots.capacity) return nullptr;

  __global uchar* record =
      static_cast<__global uchar*>(log_buffer()) + slots.offset + slot * slots.record_bytes;
  __global Stamp& stamp = *reinterpret_cast<__global Stamp*>(record);
  stamp.site = site;
  for (uint i = 0; i < 9; ++i) stamp.ids[i] = log_ids()[i];
  return record + sizeof(Stamp);
}

template <class T>
__global uchar* append(__global uchar* to, const T& value) {
  const T copy = value;
  for (uint i = 0; i < sizeof(T); ++i) to[i] = reinterpret_cast<const uchar*>(&copy)[i];
  return to + sizeof(T);
}

template <class T, unsigned long N>
__global uchar* append(__global uchar* to, const T (&values)[N]) {
  for (uint i = 0; i < N; ++i) to = logging::append(to, values[i]);
  return to;
}

template <class... Values>
bool log_record(Section section, uint site, const Values&... values) {
  __global uchar* next = claim(section, site);
  if (next != nullptr) ((next = logging::append(next, values)), ...);
  return true;
}

}  // namespace bolt::cl::detail::logging
