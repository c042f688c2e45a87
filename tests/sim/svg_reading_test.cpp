#include <fmt/core.h>

#include "authoring/src/scenes/scene_source.h"
#include "raster/src/formats/image_codec.h"
#include "sim/src/assets/svg/svg_file.h"
#include "tests/helpers/refusal.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using testing::HasSubstr;

std::string document(const std::string& content) {
  return R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
         R"(viewBox="0 0 100 100">)" +
         content + "</svg>";
}

sim::Figure silhouette_of(const std::string& file, double side_px) {
  return sim::svg_figure(file, side_px,
                         [](std::string_view bytes) { return raster::decode_image(bytes, {}); })
      .figure;
}

// In the page's units. Specks in two corners fix the scale.
double area_in(const std::string& content) {
  const std::string specks = "<path d='M0 0h1v1h-1z M99 99h1v1h-1z'/>";
  return sim::area_of(silhouette_of(document(specks + content), 1000)) / 100 - 2;
}

std::string refused(const std::string& file) {
  return refusal_of([&] { silhouette_of(file, 400); });
}

std::string doublings(int count) {
  std::string groups;
  for (int i = 0; i < count; ++i)
    groups += fmt::format("<g id='a{1}'><use href='#a{0}'/><use href='#a{0}'/></g>", i, i + 1);
  return groups;
}

const std::string kBox = "x='10' y='10' width='20' height='30'";

TEST(SvgReading, BasicShapesAndStrokesHaveTheirAreas) {
  const std::pair<std::string, double> cases[] = {
      {"<rect " + kBox + "/>", 600},
      {"<rect " + kBox + " rx='5'/>", 578.5},
      {"<rect x='10%' y='1mm' width='15pt' height='30px'/>", 600},
      {"<circle cx='50' cy='50' r='10'/>", 314.2},
      {"<ellipse cx='50' cy='50' rx='10' ry='20'/>", 628.3},
      {"<polygon points='10,10 30,10 10,30'/>", 200},
      {"<polyline points='10 10 30 10 30 30' fill='none' stroke='red' stroke-width='2'/>", 80},
      {"<line x1='10' x2='50' y1='9' y2='9' stroke='red' stroke-dasharray='5'/>", 20},
      {"<path d='M10 10h30v30h-30zm10 10h10v10h-10z'/>", 900},
      {"<g fill-rule='evenodd'><path d='M10 10h30v30h-30zm10 10h10v10h-10z'/></g>", 800},
      {"<rect " + kBox + "/><rect x='20' y='10' width='20' height='30'/>", 900},
      {"<rect x='90' y='10' width='20' height='30'/>", 300},
  };
  for (const auto& [content, area] : cases) EXPECT_NEAR(area_in(content), area, 1) << content;
}

TEST(SvgReading, TransformsApplyFromTheInsideOut) {
  const sim::Figure figure = silhouette_of(
      document("<path d='M0 0h1v1h-1z M99 99h1v1h-1z'/><g transform='translate(50,10) scale(2)'>"
               "<rect width='20' height='5' transform='rotate(90)'/></g>"),
      100);
  EXPECT_TRUE(sim::contains(figure, Point{42, 48} - Point{50, 50}));
  EXPECT_FALSE(sim::contains(figure, Point{52, 12} - Point{50, 50}));
  EXPECT_NEAR(area_in("<rect " + kBox + " transform='matrix(2 0 0 1 0 0)skewX(10)'/>"), 1200, 1);
  EXPECT_NEAR(area_in("<symbol id='s' viewBox='0 0 1 1'><rect width='9' height='9'/></symbol>"
                      "<use xlink:href='#s' x='9' width='10' height='10'/>"
                      "<use href='#s' x='50' width='20' height='40'/>"),
              10 * 10 + 20 * 30, 1);
}

TEST(SvgReading, WhatDoesNotShowDoesNotCount) {
  for (const char* hidden :
       {"<defs>{}</defs>", "<g display='none'>{}</g>", "<g style='/* a */ DISPLAY : none'>{}</g>",
        "<g visibility='hidden'>{}</g>", "<g opacity='0'>{}</g>", "<g fill='none'>{}</g>",
        "<g fill='transparent'>{}</g>", "<clipPath>{}</clipPath>", "<x:g xmlns:x='other'>{}</x:g>",
        "<g class='a b'>{}</g><style>.c,.b{{fill:none}} g{{fill:red}}</style>",
        "<style>#p rect{{display:none!important}}</style><g id='p'><g>{}</g></g>"}) {
    EXPECT_NEAR(area_in(fmt::format(fmt::runtime(hidden), "<rect " + kBox + "/>")), 0, 0.01)
        << hidden;
  }
}

TEST(SvgReading, PaperRubsOutAndStencilsCrop) {
  const std::string eye = "<rect x='15' y='15' width='10' height='10' fill='#FFF'/>";
  EXPECT_NEAR(area_in("<rect " + kBox + "/>" + eye), 500, 1);
  EXPECT_NEAR(
      area_in("<clipPath id='c'>" + eye + "</clipPath><rect " + kBox + " clip-path='url(#c)'/>"),
      100, 1);
  EXPECT_NEAR(area_in("<mask id='m'>" + eye + "<rect width='20' height='99'/></mask><rect " + kBox +
                      " mask='url(#m)'/>"),
              50, 1);
  for (const std::string& content : {eye, "<rect width='100' height='100' fill='#1e1e1e'/>" + eye})
    EXPECT_NEAR(sim::area_of(silhouette_of(document(content), 10)), 100, 0.1) << content;
}

TEST(SvgReading, ALinkToADeletedClipIsPassedOver) {
  EXPECT_NEAR(area_in("<rect " + kBox + " clip-path='url(#gone)'/>"), 600, 1);
}

TEST(SvgReading, EditorsWrappingsChangeNothing) {
  const std::string shape = "d='M10 10H90V90H10Z M30 30H60V70H30Z'";
  const sim::Figure plain =
      silhouette_of(document("<path fill-rule='evenodd' " + shape + "/>"), 400);
  const std::string illustrator =
      "\xEF\xBB\xBF<?xml version='1.0' encoding='iso-8859-1'?>\r\n<!-- a comment -->\r\n"
      "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' [<!ENTITY ns "
      "'http://www.w3.org/2000/svg'>]>"
      "<svg xmlns='&ns;' x='0px' y='0px' viewBox='0 0 100 100' xml:space='preserve'>"
      "<style type='text/css'><![CDATA[\r\n\t.st0{fill-rule:evenodd;fill:#231F20;}]]></style>"
      "<switch><foreignObject requiredExtensions='x'/><g><path class='st0' " +
      shape + "/></g></switch></svg>";
  const std::string inkscape =
      "<svg:svg xmlns:svg='http://www.w3.org/2000/svg' xmlns:e='editor' width='210mm' "
      "height='297mm' "
      "viewBox='0 0 210 297'><e:namedview/><svg:metadata>x</svg:metadata>"
      "<svg:g e:label='Layer 1' transform='translate(-5,40)'>"
      "<svg:path style='fill:#000;fill-rule:evenodd;stroke:none;stroke-width:0.26' " +
      shape + "/></svg:g></svg:svg>";
  const std::string figma =
      "<svg width='100' height='100' fill='none'><g clip-path='url(#clip0)'>"
      "<rect width='100' height='100' fill='white'/><path fill-rule='evenodd' "
      "fill='url(#paint0)' " +
      shape +
      "/></g><defs><clipPath id='clip0'><rect width='100' height='100' "
      "fill='white'/></clipPath><linearGradient id='paint0'><stop/></linearGradient></defs></svg>";
  for (const std::string& file : {illustrator, inkscape, figma}) {
    const sim::Figure figure = silhouette_of(file, 400);
    EXPECT_LT(
        sim::area_of(sim::subtracted(figure, plain)) + sim::area_of(sim::subtracted(plain, figure)),
        sim::area_of(plain) / 10'000)
        << file;
  }
}

TEST(SvgReading, ABadFileIsRefusedWithItsCause) {
  EXPECT_THAT(refused(" \n"), HasSubstr("the file is empty"));
  EXPECT_THAT(refused("<html/>"), HasSubstr("not SVG"));
  EXPECT_THAT(refused("<svg>\n<g></svg>"), HasSubstr("line 2: this is not well-formed XML"));
  EXPECT_THAT(refused(document("<image href='a.png'/>")), HasSubstr("draws no shape"));
  EXPECT_THAT(refused(document("\n\n<path d='M 0 0 L'/>")), HasSubstr("line 3: expected a number"));
  EXPECT_THAT(refused(document("<text>Hi</text>")), HasSubstr("convert it to paths"));
  EXPECT_THAT(refused(document("<g transform='turn(3)'/>")), HasSubstr("no transform \"turn(3)\""));
  EXPECT_THAT(refused(document("<use href='#a'/>")), HasSubstr("\"#a\" is not in this file"));
  EXPECT_THAT(refused(document("<g id='a'><use href='#a'/></g>")), HasSubstr("refers to itself"));
  EXPECT_THAT(refused(document("<g id='a0'><rect width='99' height='99'/></g>" + doublings(40))),
              HasSubstr("too many shapes"));
  std::string deep;
  for (int i = 0; i < 100; ++i) deep += "<g>";
  EXPECT_THAT(refused(document(deep)), HasSubstr("limit of 64 levels"));
}

TEST(SvgReading, TooMuchDetailIsSimplified) {
  std::string grid;
  for (int i = 0; i < 200; ++i)
    grid += fmt::format("M0 {0}h100v.25h-100zM{0} 0h.25v100h-.25z", i / 2.0);
  const sim::Figure figure = silhouette_of(document("<path d='" + grid + "'/>"), 400);
  EXPECT_LE(sim::edge_count(figure), 10'000);
  EXPECT_GT(sim::area_of(figure), 0.7 * 400 * 400);
  EXPECT_NEAR(sim::area_of(silhouette_of(document("<circle r='1e11'/>"), 10)), 100, 0.1);
}

TEST(SvgReading, AShapeIsWhatABrowserShows) {
  const std::string block = "<rect x='20' y='20' width='60' height='50' ";
  const std::pair<std::string, double> cases[] = {
      {"<circle cx='50' cy='45' r='5' stroke='#000' stroke-width='12'/>", 380.1},
      {"<radialGradient id='g'><stop stop-opacity='.2'/><stop offset='1' stop-opacity='0'/>"
       "</radialGradient><circle cx='50' cy='45' r='40' fill='url(#g)'/><circle cx='50' cy='45' "
       "r='15'/>",
       706.9},
      {block + "fill='#a00'/><rect x='30' y='30' width='40' height='30' fill='#fff' opacity='.3'/>",
       3000},
      {"<filter id='f'><feColorMatrix values='-1 0 0 0 1 0 -1 0 0 1 0 0 -1 0 1 0 0 0 1 "
       "0'/></filter>"
       "<mask id='m'><rect filter='url(#f)' x='20' y='20' width='30' height='50'/></mask>" +
           block + "mask='url(#m)'/>",
       1500},
      {"<marker id='a' orient='auto' overflow='visible'><path d='M0-3L5 0 0 3Z' "
       "fill='context-stroke'/>"
       "</marker><path d='M10 45H60' style='stroke:#000;stroke-width:6;marker-end:url(#a)'/>",
       840},
      {"<path transform='scale(10)' d='M2 4H8' stroke='#000' stroke-width='4' "
       "vector-effect='non-scaling-stroke'/>",
       240},
      {block + "stroke='white' stroke-width='10' paint-order='stroke'/>", 3000},
      {block + "stroke='white' stroke-width='10'/>", 2000},
      {"<pattern id='p' width='10' height='10' patternUnits='userSpaceOnUse'><rect width='5' "
       "height='10'/></pattern>" +
           block + "fill='url(#p)'/>",
       1500},
      {"<style>:root{--k:none}g>.a{fill:red}[x].a{fill:var(--k,red);stroke:var(--u,#000);stroke-"
       "width:6}</style>" +
           block + "class='a'/>",
       1320},
      {block + "style='transform:scale(.5) "
               "rotate(.25turn);transform-origin:center;transform-box:fill-box'/>",
       750},
      {"<path d='M50 50z' stroke='red' stroke-width='20' stroke-linecap='round'/>", 314.2},
      {"<path d='M20 20h60v50H20L'/>", 3000},
      {"<marker id='m' overflow='visible'><rect width='9' height='9'/></marker>"
       "<path d='M20 60A20 20 0 0 1 60 60A9 9 0 0 1 78 60' fill='none' marker-mid='url(#m)'/>",
       81},
  };
  for (const auto& [content, area] : cases)
    EXPECT_NEAR(area_in(content), area, area / 100) << content;
  EXPECT_NEAR(sim::area_of(silhouette_of("<svg width='100' height='100' viewBox='0 25 100 50'>"
                                         "<circle cx='50' cy='50' r='50'/></svg>",
                                         100)),
              7854, 8);
}

class SvgInAScene : public testing::Test {
 protected:
  Scene load(const std::string& objects, const std::string& more_keys = "") const {
    const auto read = [&](const std::filesystem::path& file, std::size_t /*limit*/) {
      return file == "map.svg" ? map_ : small(objects, more_keys);
    };
    return sim::load_scene("cave.yaml", {.read = read});
  }

  std::string map_ =
      R"x(<svg xmlns:i="http://www.inkscape.org/namespaces/inkscape" width="40" height="20" viewBox="0 0 4 2">
    <rect width="2" height="2" fill="red"/>
    <g transform="translate(1 0)" display="none"><path id="river" d="M0 1H2" fill="none"/></g>
    <g i:label="Rocks" fill="blue"><path d="M2 0H4V1H2Z"/><path d="M3 0V2H4V0Z"/></g></svg>)x";
};

TEST_F(SvgInAScene, IsATextureAtAnySize) {
  const Image own = picture(load("{kind: sprite, texture: map.svg, anchor: [0, 0]}"));
  EXPECT_EQ(own.at(19, 19), kRed);
  EXPECT_EQ(own.at(20, 9), kBlue);
  EXPECT_EQ(own.at(25, 15).a, 0);
  const Image large = picture(load("{kind: sprite, texture: big, anchor: [0, 0]}",
                                   "textures: {big: {file: map.svg, size: [200, 100]}}"));
  EXPECT_EQ(large.at(99, 20), kRed);
  EXPECT_EQ(large.at(100, 20), kBlue);
}

TEST_F(SvgInAScene, GivesPathsByIdOrLabel) {
  const std::vector<Point> river =
      pose_at(load("{kind: river, id: r, path: map.svg#river}"), 0).points("r");
  EXPECT_THAT(river.front(), IsNear({10, 10}, 1e-6));
  EXPECT_THAT(river.back(), IsNear({30, 10}, 1e-6));
  const Image rocks = picture(load("{kind: body, static: true, color: blue, path: map.svg#Rocks}"));
  EXPECT_EQ(rocks.at(35, 5), kBlue);  // where two that run opposite ways overlap
  EXPECT_EQ(rocks.at(25, 15).a, 0);
  EXPECT_THAT(
      refusal_of([&] { load("{kind: shape, path: map.svg#lake}"); }),
      testing::AllOf(HasSubstr("cave.yaml:1:"), HasSubstr("map.svg: nothing in it has the id")));
}

TEST_F(SvgInAScene, APathThatCrossesItselfKeepsItsRule) {
  map_ = document("<polygon id='s' fill-rule='evenodd' points='30,0 45,50 5,18 55,18 15,50'/>");
  const Image star = picture(load("{kind: shape, color: blue, path: map.svg#s}"));
  EXPECT_EQ(star.at(30, 12), kBlue);
  EXPECT_EQ(star.at(30, 27).a, 0);
}

TEST_F(SvgInAScene, SelectorsAskWhereAnElementStands) {
  const std::pair<std::string, std::string> cases[] = {{"rect:first-child", "1000"},
                                                       {"g>:last-child", "0001"},
                                                       {"g :nth-child(2n + 1)", "1010"},
                                                       {"path+rect", "0010"},
                                                       {".a ~ rect", "0011"},
                                                       {"rect:nth-of-type(even)", "0010"},
                                                       {"g>:not(.a):not(path)", "0011"},
                                                       {"g>:only-of-type", "0100"},
                                                       {"rect:hover", "0000"}};
  for (const auto& [selector, wanted] : cases) {
    map_ = document("<style>" + selector +
                    "{fill:red}</style><g><rect class='a' width='9' height='9'/>"
                    "<path d='M10 0h9v9h-9z'/><rect x='20' width='9' height='9'/><rect x='30' "
                    "width='9' height='9'/></g>");
    const Image image = picture(load("{kind: sprite, texture: map.svg, anchor: [0, 0]}"));
    std::string got;
    for (int x = 4; x < 40; x += 10) got += image.at(x, 4) == kRed ? '1' : '0';
    EXPECT_EQ(got, wanted) << selector;
  }
}

TEST_F(SvgInAScene, FiltersAreThoseOfABrowser) {
  const auto drawn = [&](const std::string& content) {
    map_ = document(content);
    return picture(load("{kind: sprite, texture: map.svg, anchor: [0, 0]}"));
  };
  const std::string box = "<rect x='10' y='10' width='30' height='20' ";
  EXPECT_EQ(drawn(box + "style='filter: drop-shadow(9px 9px rgb(255, 0, 0))'/>").at(45, 35), kRed);
  // 3.5 px out, a blur of 4 leaves 19%.
  EXPECT_NEAR(drawn(box + "style='filter: blur(4px)'/>").at(25, 33).a, 49, 6);
  const Image streaked = drawn(
      "<filter id='f' x='-1' y='-1' width='3' height='3'><feGaussianBlur stdDeviation='4 "
      "0'/></filter>" +
      box + "filter='url(#f)'/>");
  EXPECT_NEAR(streaked.at(43, 20).a, 49, 6);
  EXPECT_EQ(streaked.at(25, 30).a, 0);
  // Half of each in linear light.
  const Color between =
      drawn(
          "<filter id='f'><feGaussianBlur stdDeviation='4'/></filter><g filter='url(#f)'>"
          "<rect width='25.5' height='50' fill='red'/><rect x='25' width='30' height='50' "
          "fill='lime'/></g>")
          .at(25, 25);
  EXPECT_NEAR(between.r + between.g, 375, 8);
  map_ = document(box + "style='filter: sepia(1)'/>");
  EXPECT_THAT(sim::warnings_of(load("{kind: sprite, texture: map.svg}")),
              testing::ElementsAre(HasSubstr("sepia() is left out")));
}

TEST_F(SvgInAScene, SaysWhatItLeftOut) {
  map_ = document("<circle r='9'/>\n<text>Hi</text>");
  EXPECT_THAT(sim::warnings_of(load("{kind: sprite, texture: map.svg}")),
              testing::ElementsAre(HasSubstr("map.svg: line 2: text is left out")));
}

}  // namespace
}  // namespace tendril::test
