<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="pond" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="pond.png" width="80" height="16"/>
 <tile id="1" type="wall">
  <animation>
   <frame tileid="1" duration="200"/>
   <frame tileid="2" duration="300"/>
  </animation>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="2" y="2" width="10" height="10"><ellipse/></object>
  </objectgroup>
 </tile>
</tileset>
