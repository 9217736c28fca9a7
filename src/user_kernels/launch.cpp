// Checks a launch, and runs it on the device or on the host back end.
#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <limits>
#include <span>
#include <string>

#include "bolt/cl/detail/call/observation.h"
#include "bolt/cl/detail/call/request.h"
#include "execution/call.h"
#include "observe/span.h"
#include "runtime/coherent_buffer.h"
#include "runtime/process.h"
#include "user_kernels/definition.h"
#include "user_kernels/host_groups.h"

namespace bolt::cl {
namespace detail {
namespace {

using Kind = ParameterType::Kind;

constexpr std::size_t widest_ballot = 64;

std::string text_of(const nd_range::shape& shape) {
  std::string text;
  for (unsigned d = 0; d < shape.dimensions; ++d) {
    text += (d > 0 ? " x " : "") + std::to_string(static_cast<std::ptrdiff_t>(shape.sizes[d]));
  }
  return text;
}

bool runs_on_device(const control& ctl) {
  const control::e_RunMode mode = ctl.getForceRunMode();
  return mode == control::OpenCL || (mode == control::Automatic && has_device(ctl));
}

class Launch {
 public:
  Launch(const control& ctl, const KernelDefinition& kernel, const nd_range& range,
         Arguments arguments)
      : ctl_(ctl), kernel_(kernel), range_(range), arguments_(arguments) {}

  void run(Buffers* in_use) const {
    const std::size_t work_items = count_of(range_.global());
    check_groups();
    check_views();
    if (only_builds()) {
      if (runs_on_device(ctl_)) kernel_.built_for(ctl_, target_of(ctl_));
      return;
    }
    if (work_items == 0) return;
    const bool is_forced = ctl_.getForceRunMode() != control::Automatic;
    const bool is_too_late = is_exiting() && !is_forced && !kernel_.is_plain();
    if (runs_on_device(ctl_) && !is_too_late) {
      note_path("opencl", work_items, is_forced ? "the run mode says so" : "there is a device");
      return on_device(in_use);
    }
    const bool is_serial = ctl_.getForceRunMode() == control::SerialCpu;
    const char* const obstacle = is_too_late ? "the process is exiting" : "there is no device";
    note_path(is_serial ? "serial" : "multicore", work_items,
              is_forced ? "the run mode says so" : obstacle);
    on_host(is_serial ? Path::serial : Path::multicore);
  }

 private:
  [[noreturn]] void refuse(cl_int code, const std::string& problem) const {
    throw Error(code, "cannot launch the kernel " + kernel_.name + ": " + problem);
  }

  template <class Items>
  const Items& argument(std::size_t i) const {
    return *static_cast<const Items*>(arguments_[i]);
  }

  std::size_t count_of(const nd_range::shape& shape) const {
    constexpr auto most = static_cast<std::size_t>(std::numeric_limits<std::ptrdiff_t>::max());
    std::size_t count = 1;
    for (const std::size_t size : shape.sizes) {
      if (size > most / std::max<std::size_t>(count, 1)) {
        refuse(CL_INVALID_GLOBAL_WORK_SIZE, text_of(shape) + " is no number of work-items");
      }
      count *= size;
    }
    return count;
  }

  void check_groups() const {
    const nd_range::shape& global = range_.global();
    const nd_range::shape& group = range_.group();
    const auto divides = [](std::size_t part, std::size_t all) {
      return part > 0 && all % part == 0;
    };
    if (group.dimensions == 0) return;
    if (group.dimensions == global.dimensions &&
        std::ranges::equal(group.sizes, global.sizes, divides)) {
      return;
    }
    refuse(CL_INVALID_WORK_GROUP_SIZE,
           "groups of " + text_of(group) + " do not tile a range of " + text_of(global));
  }

  void check_group_limit(std::size_t limit) const {
    if (count_of(range_.group()) <= limit) return;
    refuse(CL_INVALID_WORK_GROUP_SIZE, "groups of " + text_of(range_.group()) +
                                           " exceed the limit of " + std::to_string(limit));
  }

  void check_views() const {
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const ParameterType& type = kernel_.signature[i];
      if (!type.is_view()) continue;
      const auto& items = argument<ViewedItems>(i);
      const auto refuse_view = [&](const std::string& problem) {
        refuse(CL_INVALID_ARG_VALUE, "the view in argument " + std::to_string(i + 1) + problem);
      };
      if (items.count == 0) continue;
      if (items.byte_offset + items.count * type.item->size > items.memory->storage->size_bytes()) {
        refuse_view(" is longer than its device_vector has become");
      }
      if (kernel_.is_plain() && items.byte_offset != 0) {
        refuse_view(" stands for a plain pointer, so it must start where its buffer does");
      }
    }
  }

  std::size_t viewed_bytes() const {
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const ParameterType& type = kernel_.signature[i];
      if (type.is_view()) bytes += argument<ViewedItems>(i).count * type.item->size;
    }
    return bytes;
  }

  void on_host(Path path) const {
    if (kernel_.is_plain()) {
      refuse(CL_INVALID_OPERATION,
             "it exists only as device code; use the OpenCL or Automatic run mode");
    }
    check_group_limit(largest_host_group);
    const Span span({activity_kind::kernel, kernel_.name, viewed_bytes()});
    run_on_host(path, kernel_, range_, arguments_);
  }

  void on_device(Buffers* in_use) const {
    const Request request{ctl_, "launch", {}};
    boost::container::small_vector<cl_mem, 16> pointers(arguments_.size());
    Call call(request);
    check_group_limit(call.target().limits.group_size);
    std::shared_ptr<const BuiltKernel> built = kernel_.built_for(ctl_, call.target());

    boost::container::small_vector<Argument, 16> given;
    std::size_t local_room = call.target().limits.local_memory_bytes;
    local_room -= std::min(local_room, built->kernel->local_bytes);
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const ParameterType& type = kernel_.signature[i];
      if (type.kind == Kind::local_view) {
        given.push_back(take_local_memory(i, local_room));
        if (!kernel_.is_plain()) given.push_back(Argument::of(argument<LocalItems>(i).count));
      } else if (type.kind == Kind::value || !kernel_.is_plain()) {
        given.push_back({arguments_[i], type.type->size});
      } else {
        const bool reads_only = built->kernel->parameters[i].is_const;
        pointers[i] = call.bind(argument<ViewedItems>(i).memory,
                                reads_only ? Access::read : Access::read_write);
        given.push_back(Argument::of(pointers[i]));
      }
    }

    // The spare byte is for drivers that report one for a kernel with none.
    const NdRange shape =
        shape_for(*built, local_room + 1 < call.target().limits.local_memory_bytes);
    if (is_drivers(built->lanes)) {
      const std::size_t lanes = subgroup_size(*call.target().device, built->kernel->handle(),
                                              std::span(shape.local).first(shape.dimensions));
      if (lanes == 0 || lanes > widest_ballot)
        built = kernel_.built_without_lanes(ctl_, call.target());
    }
    call.launch(*built->kernel, shape, {given.data(), given.size()});
    if (in_use == nullptr) return call.wait();
    call.leave_running(*in_use);
  }

  NdRange shape_for(const BuiltKernel& built, bool has_local_memory) const {
    const std::optional<std::size_t> capacity = built.kernel->group_capacity;
    NdRange shape{range_.global().dimensions, range_.global().sizes};
    if (range_.group().dimensions != 0) {
      shape.local = range_.group().sizes;
    } else if (capacity || is_drivers(built.lanes) || (!kernel_.is_plain() && has_local_memory)) {
      // A driver may choose groups of thousands, whatever the local memory holds.
      shape.local = {default_group_width(range_, built.kernel->largest_group), 1, 1};
    }
    if (const std::size_t size = shape.local[0] * shape.local[1] * shape.local[2];
        capacity && size > *capacity) {
      refuse(CL_INVALID_WORK_GROUP_SIZE, "a group_scratch for " + std::to_string(*capacity) +
                                             " work-items cannot serve a group of " +
                                             std::to_string(size));
    }
    return shape;
  }

  Argument take_local_memory(std::size_t i, std::size_t& room) const {
    const std::size_t count = argument<LocalItems>(i).count;
    const std::size_t item_bytes = kernel_.signature[i].item->size;
    if (count > room / item_bytes) {
      refuse(CL_OUT_OF_RESOURCES, "the local_view in argument " + std::to_string(i + 1) +
                                      " needs more than the " + std::to_string(room) +
                                      " bytes of local memory that are left");
    }
    room -= count * item_bytes;
    // OpenCL refuses a size of 0.
    return Argument::local_memory(std::max<std::size_t>(count, 1) * item_bytes);
  }

  const control& ctl_;
  const KernelDefinition& kernel_;
  const nd_range& range_;
  Arguments arguments_;
};

}  // namespace

void launch(const control& ctl, const AnyKernel& kernel, const nd_range& range, Arguments arguments,
            Buffers* in_use) {
  const KernelDefinition& definition = kernel.bolt_definition();
  enter(ctl, definition.name, {},
        [&](const Request& /*request*/) { Launch(ctl, definition, range, arguments).run(in_use); });
}

}  // namespace detail

compute_context::compute_context(const control& ctl) : ctl_(ctl) {
  // The other modes wait for an event, which each launch would have to pay for.
  ctl_.setWaitMode(control::ClFinish);
}

compute_context::~compute_context() {
  try {
    wait();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): see below
    // The buffers still count as in use, so their next use waits again, and can throw.
  }
}

void compute_context::wait() {
  if (detail::runs_on_device(ctl_)) {
    detail::check(clFinish(detail::target_of(ctl_).queue()),
                  "waiting for a compute_context's kernels");
  }
  for (const auto& buffer : in_use_) buffer->await_commands();
  in_use_.clear();
}

}  // namespace bolt::cl
