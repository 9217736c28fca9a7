// The contenders for one size of data.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "harness/contender.h"

namespace bench {

/// Those of `names` that can run here. Throws if there is none, or a name is unknown.
std::vector<std::string> able_contenders(const std::vector<std::string>& names);

class Field {
 public:
  using MakeMemory = std::unique_ptr<Memory> (*)(const Data&);

  Field(const std::vector<std::string>& names, const Data& data);

  const Data& data() const { return data_; }
  const std::vector<Contender>& contenders() const { return contenders_; }
  /// A line for each memory in use.
  std::vector<std::string> devices() const;

 private:
  Data data_;
  std::map<MakeMemory, std::unique_ptr<Memory>> memories_;
  std::vector<Contender> contenders_;
};

}  // namespace bench
