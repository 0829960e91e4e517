// The tuning file's JSON. It is read as a stream of events, because destroying a document allocates, and so
// could not survive running out of memory.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "runtime/parameters/tuning_file.hpp"

#ifndef CLBLAST_HAS_JSON

clblast::TuningFile clblast::ParseTuning(const std::string& /*text*/) {
  return Unusable("this library was built without nlohmann-json, and so reads no tuning file");
}

#else

#define JSON_NOEXCEPTION
#include <nlohmann/json.hpp>

#include "runtime/parameters/stock_parameters.hpp"

namespace clblast {
namespace {

// Version 1 had stock's kernel and parameter names.
TuningFile FromVersion1(const TuningFile& old) {
  TuningFile file;
  file.remark = old.remark;
  for (const TuningEntry& entry : old.entries) {
    const Translation translation = Translate(entry);
    file.entries.insert(file.entries.end(), translation.ours.begin(), translation.ours.end());
    if (!translation.rest.parameters.empty()) file.stock_entries.push_back(translation.rest);
  }
  return file;
}

// How many objects and arrays are open: {"entries": [{"parameters": {
enum Depth : size_t { kInFile = 1, kInList, kInEntry, kInParameters };

class Reader : public nlohmann::json::json_sax_t {
 public:
  TuningFile Finish() {
    if (format_ != kTuningFormat && (is_well_formed_ || !format_.empty()))
      return Unusable("it is not a tuning file of clblast-expected");
    if (version_ == 0 && is_well_formed_)
      return Unusable("its version is missing, or is not written as a whole number");
    if (version_ > kTuningVersion) {
      return Unusable("its version is " + std::to_string(version_) +
                      ", but this library reads versions up to " + std::to_string(kTuningVersion));
    }
    if (!file_.problem.empty()) return Unusable(file_.problem);
    if (!has_entries_) file_.remark = "it has no list called \"entries\"";
    return version_ == 1 ? FromVersion1(file_) : std::move(file_);
  }

  bool key(string_t& name) override {
    keys_.back() = name;
    return true;
  }

  bool string(string_t& text) override {
    if (IsAt("format")) format_ = text;
    if (!IsIn(kInEntry)) return Other();
    TuningEntry& entry = List().back();
    if (EntryKey() == "device") entry.target.device = text;
    if (EntryKey() == "driver") entry.target.driver = text;
    if (EntryKey() == "kernel_set") entry.target.kernel_set = text;
    if (EntryKey() == "kernel") entry.kernel = text;
    return true;
  }

  bool number_unsigned(number_unsigned_t written) override {
    const auto number = static_cast<size_t>(std::min<number_unsigned_t>(written, SIZE_MAX));
    if (IsAt("version")) version_ = number;
    if (IsIn(kInEntry) && EntryKey() == "precision") List().back().precision = number;
    if (IsAtParameter()) List().back().parameters[keys_.back()] = number;
    return true;
  }

  bool start_object(size_t /*size*/) override {
    if (keys_.size() == kInList && IsInList()) List().emplace_back();
    return Open();
  }

  bool end_object() override {
    if (IsIn(kInEntry)) CheckEntry(List().back());
    keys_.pop_back();
    return true;
  }

  bool start_array(size_t /*size*/) override { return Open(); }
  bool end_array() override {
    keys_.pop_back();
    return true;
  }

  bool null() override { return Other(); }
  bool boolean(bool /*value*/) override { return Other(); }
  bool number_integer(number_integer_t /*value*/) override { return Other(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return Other(); }
  bool binary(binary_t& /*value*/) override { return Other(); }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    is_well_formed_ = false;
    file_.problem = error.what();
    return false;
  }

 private:
  [[nodiscard]] bool IsInList() const { return keys_[0] == "entries" || keys_[0] == "stock_entries"; }
  std::vector<TuningEntry>& List() { return keys_[0] == "entries" ? file_.entries : file_.stock_entries; }
  [[nodiscard]] bool IsAt(const char* name) const { return keys_.size() == kInFile && keys_[0] == name; }
  [[nodiscard]] bool IsIn(Depth depth) { return keys_.size() == depth && IsInList() && !List().empty(); }
  [[nodiscard]] const std::string& EntryKey() const { return keys_[kInEntry - 1]; }
  [[nodiscard]] bool IsAtParameter() { return IsIn(kInParameters) && EntryKey() == "parameters"; }

  bool Open() {
    Other();
    if (IsAt("entries")) has_entries_ = true;
    keys_.emplace_back();
    return true;
  }

  // Fields that this version does not know are passed over.
  bool Other() {
    if (IsAtParameter()) Complain("has a " + keys_.back() + " that is not a whole number from 0 up");
    return true;
  }

  void CheckEntry(const TuningEntry& entry) {
    if (entry.target.device.empty() || entry.target.kernel_set.empty() || entry.kernel.empty() ||
        entry.precision == 0) {
      Complain("lacks its device, kernel_set, kernel or precision");
    } else if (entry.target.kernel_set != "cpu" && entry.target.kernel_set != "gpu") {
      Complain("has a kernel_set that is neither \"cpu\" nor \"gpu\"");
    } else if (file_.remark.empty() && (entry.target.driver.empty() || entry.parameters.empty())) {
      file_.remark = AboutEntry("lacks its driver or its parameters");
    }
  }

  std::string AboutEntry(const std::string& text) {
    return "entry " + std::to_string(List().size()) + " " + text;
  }

  void Complain(const std::string& problem) {
    if (file_.problem.empty()) file_.problem = AboutEntry(problem);
  }

  std::vector<std::string> keys_;  // The latest key of each open object; empty for an array.
  std::string format_;
  size_t version_ = 0;
  bool is_well_formed_ = true;
  bool has_entries_ = false;
  TuningFile file_;
};

}  // namespace

TuningFile ParseTuning(const std::string& text) {
  Reader reader;
  nlohmann::json::sax_parse(text, &reader, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return reader.Finish();
}

}  // namespace clblast

#endif
