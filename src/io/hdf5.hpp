// The little of HDF5 that Shoal needs: groups of typed columns, and attributes. The rest of the program never
// sees the library.
#pragma once

#include <memory>
#include <stdexcept>

#include "shoal/checkpoint.hpp"

namespace shoal::io::hdf5 {

// What the library said. Callers know whether that means a bad file or a failed write.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// A file's root, or a group in it. The file is closed when the last of them goes.
class Group {
public:
    // With `checks_everything`, all of the file's own records have checksums, but it cannot be read until
    // closed.
    static Group create_file(const std::string& path, bool checks_everything);
    static Group open_file(const std::string& path);
    // For reading what it can of a file whose writer was killed.
    static Group open_unfinished(const std::string& path);
    void flush() const;

    [[nodiscard]] Group add_group(const std::string& name) const;
    [[nodiscard]] Group group(const std::string& name) const;

    // In the order in which they were added.
    [[nodiscard]] std::vector<std::string> members() const;
    [[nodiscard]] std::vector<std::string> attributes() const;

    // T is std::string, double, bool, std::int64_t or std::uint64_t.
    template <class T>
    void set(const std::string& name, const T& value) const;
    template <class T>
    [[nodiscard]] T get(const std::string& name) const;
    [[nodiscard]] ParamValue get_any(const std::string& name) const;

    // Makes the column if it is new. Each chunk of it has a checksum. An array has more dimensions, and a
    // list is three datasets: its values, and where each row's start, and how many they are.
    void append(const Column& column, std::size_t rows, std::size_t chunk_rows) const;
    [[nodiscard]] std::vector<Column> columns() const;
    [[nodiscard]] Column dataset(const std::string& name) const;

    // Part of a column that is like the one given. Checksums are not tested, since a kill may tear a chunk
    // after the rows that are wanted.
    [[nodiscard]] std::uint64_t length(const Column& like) const;
    [[nodiscard]] Column rows(Column like, std::uint64_t first, std::uint64_t count) const;

private:
    void append_dataset(const Column& column, std::size_t rows, std::size_t chunk_rows) const;
    [[nodiscard]] std::uint64_t length(const std::string& name) const;
    [[nodiscard]] std::vector<double> values(const std::string& name, std::uint64_t first,
                                             std::uint64_t count) const;

    struct Handle;
    explicit Group(Handle handle);
    std::shared_ptr<const Handle> handle_;
};

}  // namespace shoal::io::hdf5
