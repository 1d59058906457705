<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="yard" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="6" columns="3">
 <image source="../art/yard.png" trans="ff00ff" width="56" height="38"/>
 <tile id="1">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="water">
  <animation>
   <frame tileid="2" duration="200"/>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="4" height="16"/>
  </objectgroup>
 </tile>
 <tile id="5" type="door"/>
</tileset>
