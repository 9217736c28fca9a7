// Items that are only moved need no device code.
#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(Cargo, own_strategy());

struct Parcel {
  short id;
  char mark;
  bool operator==(const Parcel&) const = default;
};

Host<Parcel> parcels(const Ints& ids) {
  return mapped(ids, [](int id) { return Parcel{static_cast<short>(id), 'p'}; });
}

TEST_P(Cargo, AsValuesOfKeys) {
  const Ints a{1, 3, 3};
  const Ints b{2, 3};
  const Host<Parcel> a_values = parcels({10, 30, 31});
  const Host<Parcel> b_values = parcels({20, 32});
  const bc::discard_iterator discard;
  Host<Parcel> out(5);
  bc::merge_by_key(ctl, WHOLE(a), WHOLE(b), a_values.begin(), b_values.begin(), discard,
                   out.begin());
  EXPECT_EQ(out, parcels({10, 20, 30, 31, 32}));

  out.erase(
      bc::set_intersection_by_key(ctl, WHOLE(a), WHOLE(b), a_values.begin(), discard, out.begin())
          .second,
      out.end());
  EXPECT_EQ(out, parcels({30}));

  Ints keys = a;
  out = a_values;
  out.erase(bc::unique_by_key(ctl, WHOLE(keys), out.begin()).second, out.end());
  EXPECT_EQ(out, parcels({10, 30}));
}

TEST_P(Cargo, BesideAStencil) {
  const Host<Parcel> items = parcels({1, 2, 3});
  const Ints stencil{1, 0, 1};
  Host<Parcel> out(2);
  bc::partition_copy(ctl, WHOLE(items), stencil.begin(), out.begin(), bc::discard_iterator(),
                     Above{0});
  EXPECT_EQ(out, parcels({1, 3}));

  out.resize(3);
  bc::replace_copy_if(ctl, WHOLE(items), stencil.begin(), out.begin(), Above{0}, Parcel{9, 'p'});
  EXPECT_EQ(out, parcels({9, 2, 9}));
}

TEST_P(Cargo, InAZip) {
  Host<Parcel> items = parcels({1, 2, 3});
  Ints numbers{4, 5, 6};
  const auto rows = bc::make_zip_iterator(items.begin(), numbers.begin());
  bc::reverse(ctl, rows, rows + 3);
  EXPECT_EQ(items, parcels({3, 2, 1}));
  EXPECT_EQ(numbers, (Ints{6, 5, 4}));
}

}  // namespace
}  // namespace support
