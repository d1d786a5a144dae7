#include "io/hdf5.hpp"

#include <hdf5.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <numeric>
#include <ranges>
#include <system_error>
#include <utility>

namespace shoal::io::hdf5 {
namespace {

template <class Result>
Result checked(Result result) {
    if (result >= 0) return result;
    if (errno == ENOSPC || errno == EFBIG || errno == EDQUOT)
        throw Failure(std::generic_category().message(errno));
    std::string deepest = "HDF5 gave no reason";
    const auto keep = [](unsigned, const H5E_error2_t* error, void* text) -> herr_t {
        *static_cast<std::string*>(text) = error->desc;
        return 0;
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, keep, &deepest);
    throw Failure(deepest);
}

}  // namespace

// Closes an object of the library when it is no longer needed.
class Id {
public:
    explicit Id(hid_t id) : id_(checked(id)) {}
    Id(Id&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
    ~Id() {
        if (id_ < 0) return;
        // On a full disk closing fails. Only H5Dclose then forgets the dataset, which has been freed all the
        // same.
        if (H5Iget_type(id_) == H5I_DATASET) {
            H5Dclose(id_);
        } else {
            H5Idec_ref(id_);
        }
    }
    operator hid_t() const { return id_; }

private:
    hid_t id_;
};

namespace {

Id file_access(H5F_libver_t format) {
    // At exit the library would try again to close a file that it could not write, and crash.
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    errno = 0;
    Id access(H5Pcreate(H5P_FILE_ACCESS));
    checked(H5Pset_libver_bounds(access, format, H5F_LIBVER_V110));
    checked(H5Pset_file_locking(access, false, true));  // many clusters' file systems have no locks
    return access;
}

Id ordered(hid_t kind) {
    Id creation(H5Pcreate(kind));
    checked(H5Pset_link_creation_order(creation, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
    checked(H5Pset_obj_track_times(creation, false));
    return creation;
}

Id enum_of(const std::vector<std::string>& names, hid_t base) {
    Id type(H5Tenum_create(base));
    for (std::size_t n = 0; n < names.size(); ++n) {
        const auto value = static_cast<std::uint8_t>(n);
        checked(H5Tenum_insert(type, names[n].c_str(), &value));
    }
    return type;
}

template <class T>
Id type_for() {
    if constexpr (std::is_same_v<T, bool>)
        return enum_of({"FALSE", "TRUE"}, H5T_NATIVE_INT8);  // as h5py has it
    if constexpr (std::is_same_v<T, double>) return Id(H5Tcopy(H5T_NATIVE_DOUBLE));
    return Id(H5Tcopy(std::is_signed_v<T> ? H5T_NATIVE_INT64 : H5T_NATIVE_UINT64));
}

// Text of a fixed length, since the library keeps no checksum of any other.
Id text_type(std::size_t size) {
    Id type(H5Tcopy(H5T_C_S1));
    checked(H5Tset_size(type, size + 1));
    checked(H5Tset_cset(type, H5T_CSET_UTF8));
    return type;
}

Id type_of(const Column& column) {
    if (column.type == Column::Type::choice) return enum_of(column.choices, H5T_NATIVE_UINT8);
    if (column.type == Column::Type::boolean) return type_for<bool>();
    return column.type == Column::Type::id ? type_for<std::int64_t>() : type_for<double>();
}

// The reverse of type_of().
void take_type(Column& column, hid_t type) {
    if (H5Tget_class(type) == H5T_INTEGER) column.type = Column::Type::id;
    if (H5Tget_class(type) != H5T_ENUM) return;
    for (int n = 0; n < checked(H5Tget_nmembers(type)); ++n) {
        const std::unique_ptr<char, herr_t (*)(void*)> name(H5Tget_member_name(type, n), H5free_memory);
        std::uint8_t value = 0;
        if (!name || H5Tget_size(type) != 1)
            throw Failure("`" + column.name + "` has a type that is not Shoal's");
        checked(H5Tget_member_value(type, n, &value));
        column.choices.resize(std::max<std::size_t>(column.choices.size(), value + 1));
        column.choices[value] = name.get();
    }
    const bool is_boolean = column.choices == std::vector<std::string>{"FALSE", "TRUE"};
    column.type = is_boolean ? Column::Type::boolean : Column::Type::choice;
    if (is_boolean) column.choices.clear();
}

// A dataset's rows, and then the sizes of its arrays.
using Extent = std::vector<hsize_t>;

// A chunk holds about as many values whatever the shape, so a large array is cut up too.
Id create_column(hid_t group, const Column& column, hsize_t chunk_rows) {
    const hsize_t longest_side = column.shape.size() > 1 ? 256 : 65536;
    Extent extent{0};
    Extent chunk{chunk_rows};
    for (const hsize_t size : column.shape) {
        extent.push_back(size);
        chunk.push_back(std::clamp<hsize_t>(size, 1, longest_side));
        chunk.front() = std::max<hsize_t>(chunk.front() / chunk.back(), 1);
    }
    const int rank = static_cast<int>(extent.size());
    Extent most(rank, H5S_UNLIMITED);
    for (int n = 1; n < rank; ++n) most[n] = std::max<hsize_t>(extent[n], 1);

    const Id creation(H5Pcreate(H5P_DATASET_CREATE));
    checked(H5Pset_chunk(creation, rank, chunk.data()));
    checked(H5Pset_fletcher32(creation));
    checked(H5Pset_obj_track_times(creation, false));
    return Id(H5Dcreate2(group, column.name.c_str(), type_of(column),
                         Id(H5Screate_simple(rank, extent.data(), most.data())), H5P_DEFAULT, creation,
                         H5P_DEFAULT));
}

Id open_dataset(hid_t group, const std::string& name) {
    return Id(H5Dopen2(group, name.c_str(), H5P_DEFAULT));
}

Extent extent_of(hid_t dataset) {
    const Id space(H5Dget_space(dataset));
    Extent extent(checked(H5Sget_simple_extent_ndims(space)));
    if (extent.empty()) throw Failure("a column has no rows");
    checked(H5Sget_simple_extent_dims(space, extent.data(), nullptr));
    return extent;
}

// The shape of some rows in memory, and their place in the dataset.
std::pair<Id, Id> rows_in(hid_t dataset, hsize_t first, hsize_t rows) {
    Extent count = extent_of(dataset);
    Extent start(count.size());
    start.front() = first;
    count.front() = rows;
    Id place(H5Dget_space(dataset));
    checked(H5Sselect_hyperslab(place, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr));
    return {Id(H5Screate_simple(static_cast<int>(count.size()), count.data(), nullptr)), std::move(place)};
}

std::string starts_of(const std::string& list) {
    return list + ".start";
}

std::string lengths_of(const std::string& list) {
    return list + ".length";
}

std::vector<std::size_t> counts_in(const std::vector<double>& numbers) {
    const auto is_count = [](double number) { return number >= 0 && number < 0x1p53; };
    if (!std::ranges::all_of(numbers, is_count)) throw Failure("a list has an impossible start or length");
    return {numbers.begin(), numbers.end()};
}

}  // namespace

struct Group::Handle {
    Id id;
};

Group::Group(Handle handle) : handle_(std::make_shared<Handle>(std::move(handle))) {}

Group Group::create_file(const std::string& path, bool checks_everything) {
    const Id access = file_access(checks_everything ? H5F_LIBVER_V110 : H5F_LIBVER_V18);
    Id file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, ordered(H5P_FILE_CREATE), access));
    // Columns get the newer index of chunks either way. It only grows, whereas the older one moves its
    // entries about, so that a kill at the wrong moment loses rows that were written long before.
    checked(H5Fset_libver_bounds(file, H5F_LIBVER_V110, H5F_LIBVER_V110));
    return Group(Handle{std::move(file)});
}

Group Group::open_file(const std::string& path) {
    const Id access = file_access(H5F_LIBVER_EARLIEST);
    return Group(Handle{Id(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access))});
}

// As for a file that is still being written, the library then reads beyond the length that the file states.
Group Group::open_unfinished(const std::string& path) {
    const Id access = file_access(H5F_LIBVER_EARLIEST);
    checked(H5Pset_metadata_read_attempts(access, 1));
    return Group(Handle{Id(H5Fopen(path.c_str(), H5F_ACC_RDONLY | H5F_ACC_SWMR_READ, access))});
}

void Group::flush() const {
    checked(H5Fflush(handle_->id, H5F_SCOPE_GLOBAL));
}

Group Group::add_group(const std::string& name) const {
    return Group(Handle{
        Id(H5Gcreate2(handle_->id, name.c_str(), H5P_DEFAULT, ordered(H5P_GROUP_CREATE), H5P_DEFAULT))});
}

Group Group::group(const std::string& name) const {
    return Group(Handle{Id(H5Gopen2(handle_->id, name.c_str(), H5P_DEFAULT))});
}

// Asked for an order, HDF5 1.10 builds a table, and frees wild pointers in it if the file turns out damaged.
std::vector<std::string> Group::members() const {
    using ByCreation = std::multimap<std::int64_t, std::string>;
    const auto add = [](hid_t, const char* name, const H5L_info_t* about, void* found) -> herr_t {
        static_cast<ByCreation*>(found)->emplace(about->corder, name);
        return 0;
    };
    ByCreation found;
    checked(H5Literate(handle_->id, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, add, &found));
    std::vector<std::string> names;
    names.reserve(found.size());
    for (const auto& [order, name] : found) names.push_back(name);
    return names;
}

std::vector<std::string> Group::attributes() const {
    std::vector<std::string> names;
    const auto add = [](hid_t, const char* name, const H5A_info_t*, void* found) -> herr_t {
        static_cast<std::vector<std::string>*>(found)->emplace_back(name);
        return 0;
    };
    checked(H5Aiterate2(handle_->id, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, add, &names));
    std::ranges::sort(names);
    return names;
}

template <class T>
void Group::set(const std::string& name, const T& value) const {
    const auto write = [&](const Id& type, const void* bytes) {
        const Id attribute(
            H5Acreate2(handle_->id, name.c_str(), type, Id(H5Screate(H5S_SCALAR)), H5P_DEFAULT, H5P_DEFAULT));
        checked(H5Awrite(attribute, type, bytes));
    };
    if constexpr (std::is_same_v<T, std::string>) {
        write(text_type(value.size()), value.c_str());
    } else {
        write(type_for<T>(), &value);
    }
}

template <class T>
T Group::get(const std::string& name) const {
    const Id attribute(H5Aopen(handle_->id, name.c_str(), H5P_DEFAULT));
    if (H5Sget_simple_extent_npoints(Id(H5Aget_space(attribute))) != 1)
        throw Failure("`" + name + "` is not one value");
    T value{};
    if constexpr (std::is_same_v<T, std::string>) {
        value.resize(H5Tget_size(Id(H5Aget_type(attribute))));
        checked(H5Aread(attribute, text_type(value.size()), value.data()));
        value.resize(std::min(value.find('\0'), value.size()));
    } else {
        checked(H5Aread(attribute, type_for<T>(), &value));
    }
    return value;
}

template void Group::set(const std::string&, const std::string&) const;
template void Group::set(const std::string&, const double&) const;
template void Group::set(const std::string&, const bool&) const;
template void Group::set(const std::string&, const std::int64_t&) const;
template void Group::set(const std::string&, const std::uint64_t&) const;
template std::string Group::get(const std::string&) const;
template double Group::get(const std::string&) const;
template bool Group::get(const std::string&) const;
template std::int64_t Group::get(const std::string&) const;
template std::uint64_t Group::get(const std::string&) const;

ParamValue Group::get_any(const std::string& name) const {
    const H5T_class_t kind =
        H5Tget_class(Id(H5Aget_type(Id(H5Aopen(handle_->id, name.c_str(), H5P_DEFAULT)))));
    if (kind == H5T_STRING) return get<std::string>(name);
    if (kind == H5T_ENUM) return get<bool>(name);
    return get<double>(name);
}

// The values go first, so that a row which is in the file has all of its own.
void Group::append(const Column& column, std::size_t rows, std::size_t chunk_rows) const {
    if (!column.lengths) return append_dataset(column, rows, chunk_rows);
    constexpr std::size_t least_chunk_of_values = 1024;
    append_dataset(column, column.values.size(), std::max(chunk_rows, least_chunk_of_values));
    Column starts{starts_of(column.name), Column::Type::id};
    Column lengths{lengths_of(column.name), Column::Type::id};
    std::uint64_t start = length(column.name) - column.values.size();
    for (const std::size_t count : *column.lengths) {
        starts.values.push_back(static_cast<double>(std::exchange(start, start + count)));
        lengths.values.push_back(static_cast<double>(count));
    }
    append_dataset(starts, rows, chunk_rows);
    append_dataset(lengths, rows, chunk_rows);
}

void Group::append_dataset(const Column& column, std::size_t rows, std::size_t chunk_rows) const {
    const bool exists = checked(H5Lexists(handle_->id, column.name.c_str(), H5P_DEFAULT)) > 0;
    const Id dataset =
        exists ? open_dataset(handle_->id, column.name) : create_column(handle_->id, column, chunk_rows);
    if (rows == 0) return;
    Extent extent = extent_of(dataset);
    const hsize_t start = std::exchange(extent.front(), extent.front() + rows);
    checked(H5Dset_extent(dataset, extent.data()));
    if (column.values.empty()) return;
    const auto [all, place] = rows_in(dataset, start, rows);
    if (column.type == Column::Type::number || column.type == Column::Type::id) {
        checked(H5Dwrite(dataset, H5T_NATIVE_DOUBLE, all, place, H5P_DEFAULT, column.values.data()));
    } else {
        const std::vector<std::uint8_t> bytes(column.values.begin(), column.values.end());
        checked(H5Dwrite(dataset, type_of(column), all, place, H5P_DEFAULT, bytes.data()));
    }
    checked(H5Dflush(dataset));  // closing would hide a failure to write
}

Column Group::dataset(const std::string& name) const {
    const Id dataset = open_dataset(handle_->id, name);
    const hsize_t count = checked(H5Sget_simple_extent_npoints(Id(H5Dget_space(dataset))));
    if (count > H5Dget_storage_size(dataset)) throw Failure("`" + name + "` is not all there");
    const Extent extent = extent_of(dataset);
    Column read{
        .name = name, .values = std::vector<double>(count), .shape = {extent.begin() + 1, extent.end()}};
    take_type(read, Id(H5Dget_type(dataset)));
    if (!read.values.empty())
        checked(H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, read.values.data()));
    return read;
}

std::vector<Column> Group::columns() const {
    std::vector<Column> all;
    for (const std::string& name : members()) {
        if (!all.empty() && name == lengths_of(all.back().name)) {
            all.back().lengths = counts_in(dataset(name).values);
        } else if (all.empty() || name != starts_of(all.back().name)) {
            all.push_back(dataset(name));
        }
    }
    return all;
}

std::uint64_t Group::length(const std::string& name) const {
    return extent_of(open_dataset(handle_->id, name)).front();
}

std::uint64_t Group::length(const Column& like) const {
    return like.lengths ? std::min(length(starts_of(like.name)), length(lengths_of(like.name)))
                        : length(like.name);
}

Column Group::rows(Column like, std::uint64_t first, std::uint64_t count) const {
    if (like.lengths) {
        like.lengths = counts_in(values(lengths_of(like.name), first, count));
        first = counts_in(values(starts_of(like.name), first, 1)).front();
        count = std::reduce(like.lengths->begin(), like.lengths->end());
    }
    const Extent extent = extent_of(open_dataset(handle_->id, like.name));
    if (first + count > extent.front() || !std::ranges::equal(extent | std::views::drop(1), like.shape))
        throw Failure("`" + like.name + "` is not all there, or has another shape");
    like.values = values(like.name, first, count);
    return like;
}

std::vector<double> Group::values(const std::string& name, std::uint64_t first, std::uint64_t count) const {
    const Id dataset = open_dataset(handle_->id, name);
    const Id transfer(H5Pcreate(H5P_DATASET_XFER));
    checked(H5Pset_edc_check(transfer, H5Z_DISABLE_EDC));
    const auto [all, place] = rows_in(dataset, first, count);
    std::vector<double> read(checked(H5Sget_simple_extent_npoints(all)));
    if (read.empty()) return read;
    checked(H5Dread(dataset, H5T_NATIVE_DOUBLE, all, place, transfer, read.data()));
    return read;
}

}  // namespace shoal::io::hdf5
